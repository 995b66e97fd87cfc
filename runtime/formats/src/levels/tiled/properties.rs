//! The class and the custom properties of an object or a tile.

use gimlet_project::Variable;

use super::part::Part;
use crate::gml;
use crate::levels::{parse_color, variable};
use crate::yyp::json::Node;

#[derive(Clone, Default)]
pub(super) struct Class {
    pub name: Option<String>,
    pub variables: Vec<Variable>,
}

impl Class {
    pub fn read(owner: Part) -> Self {
        let read_variable =
            |property: Part| variable(property.context(), property.text("name")?, &to_gml(property)?, property.span());
        let name = owner.text("class").or(owner.text("type")).map(str::to_owned);
        Self { name, variables: listed(owner).into_iter().filter_map(read_variable).collect() }
    }

    /// What `self` leaves unsaid comes from `base`.
    pub fn over(self, base: &Self) -> Self {
        let variables = base.variables.iter().cloned().chain(self.variables).collect();
        Self { name: self.name.or_else(|| base.name.clone()), variables }
    }
}

pub(super) fn listed(owner: Part) -> Vec<Part> {
    owner.wrapped_list("property", "properties")
}

fn to_gml(property: Part) -> Option<String> {
    let (text, number) = match property {
        Part::Xml(tag) => {
            let text = tag.text("value").unwrap_or(tag.content());
            (text, if text == "true" { Some(1.0) } else { text.parse().ok() })
        }
        Part::Json(node) => (node.get("value").text(), node.get("value").as_number()),
    };
    match (property.text("type").unwrap_or("string"), property) {
        ("string" | "file", _) => Some(gml::string_expression(text)),
        ("bool", _) => Some((number == Some(1.0)).to_string()),
        ("int" | "float", _) => match number.filter(|number| number.is_finite()) {
            Some(number) => Some(number.to_string()),
            None => property.fail("`value` must be a number"),
        },
        ("color", _) => Some(parse_color(text).map_or("undefined".to_owned(), |color| color.bgr().to_string())),
        ("class", Part::Json(node)) => Some(members_to_gml(node.get("value"))),
        ("class", Part::Xml(_)) => {
            Some(struct_literal(listed(property).into_iter().filter_map(|it| Some((it.text("name")?, to_gml(it)?)))))
        }
        (other, _) => {
            property.leave_out(&format!("properties of the type `{other}`"));
            None
        }
    }
}

/// JSON saves the members of a class without their types.
fn members_to_gml(class: Node) -> String {
    struct_literal(class.entries().map(|(name, value)| {
        let code = match value.as_number() {
            _ if value.entries().next().is_some() => members_to_gml(value),
            Some(number) if value.text().is_empty() => number.to_string(),
            _ => gml::string_expression(value.text()),
        };
        (name, code)
    }))
}

fn struct_literal<'a>(members: impl Iterator<Item = (&'a str, String)>) -> String {
    let members: Vec<_> = members.map(|(name, code)| format!("{}: {code}", gml::quote(name))).collect();
    format!("{{ {} }}", members.join(", "))
}
