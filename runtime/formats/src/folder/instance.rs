//! Instances in a room: listed one by one, or named in a map's legend.

use ::toml::de::DeValue;
use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{Instance, Placement, Variable};

use super::toml::{Table, Value};
use crate::gml;

#[derive(Clone)]
pub(super) struct Placed {
    pub instance: Instance,
    /// Lower is created earlier; among equals, the file's order holds.
    pub order: i32,
    pub name_place: Option<Span>,
}

/// A `[[layer.instance]]` table.
pub(super) fn read_listed(table: &Table, layer: usize) -> Option<Placed> {
    let name_value = table.value("name");
    let name = name_value.and_then(|value| match value.text()? {
        name if gml::is_name(name) => Some(name.to_owned()),
        _ => value.expected("a name of letters, digits and `_`"),
    });
    let mut placed = read(table, layer)?;
    placed.instance.name = name;
    Some(Placed { name_place: name_value.map(|value| value.span), ..placed })
}

/// What a character of a map stands for: an object's name, or a table whose `x` and `y` shift it from its cell.
pub(super) fn read_in_legend(value: Value, layer: usize) -> Option<Placed> {
    if value.is_table() {
        return value.table(|table| read(table, layer));
    }
    if !value.is_text() {
        return value.expected("an object's name in quotes, since this layer has no `tileset`");
    }
    Some(Placed { instance: Instance::new(value.asset()?, layer, Placement::at([0.0; 2])), order: 0, name_place: None })
}

pub(super) fn read_placement(table: &Table) -> Placement {
    let mut placement = Placement::at(["x", "y"].map(|key| table.get(key, Value::number).unwrap_or(0.0)));
    table.set("scale", &mut placement.scale, |value| match value.as_number() {
        Some(_) => value.number().map(|both| [both; 2]),
        None => value.point(),
    });
    table.set("angle", &mut placement.angle, Value::number);
    table.set("color", &mut placement.color, Value::color);
    placement
}

/// The `image_index` and `image_speed` keys.
pub(super) fn read_animation(table: &Table) -> (f32, f32) {
    (table.get("image_index", Value::number).unwrap_or(0.0), table.get("image_speed", Value::number).unwrap_or(1.0))
}

fn read(table: &Table, layer: usize) -> Option<Placed> {
    let object = table.require("object", "\"obj_player\"", Value::asset);
    let placement = read_placement(table);
    let (image_index, image_speed) = read_animation(table);
    let variables = table.value("vars").map(read_variables).unwrap_or_default();
    let creation_code = table.get("code", Value::code);
    let order = table.get("order", |value| value.whole(i32::MIN..=i32::MAX)).unwrap_or(0);
    let instance =
        Instance { image_index, image_speed, variables, creation_code, ..Instance::new(object?, layer, placement) };
    Some(Placed { instance, order, name_place: None })
}

fn read_variables(vars: Value) -> Vec<Variable> {
    let read_variable = |(name, place, value): (&str, Span, Value)| {
        if !gml::is_name(name) {
            vars.context.report(Diagnostic::error(format!("`{name}` cannot be the name of a variable")).at(place));
            return None;
        }
        Some(Variable { name: name.to_owned(), value: vars.context.code_at(value.span, &to_gml(value)?) })
    };
    vars.entries().into_iter().filter_map(read_variable).collect()
}

/// The GML for a value. A list is an array and a table is a struct, but `{ gml = "..." }` is that expression.
fn to_gml(value: Value) -> Option<String> {
    Some(match value.data {
        DeValue::String(text) => gml::string_expression(text),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Array(_) => format!("[{}]", value.list(to_gml)?.join(", ")),
        DeValue::Table(_) => match value.entries()[..] {
            [("gml", _, code)] => code.string()?,
            ref members => {
                let member = |&(name, _, value)| Some(format!("{}: {}", gml::quote(name), to_gml(value)?));
                format!("{{ {} }}", members.iter().filter_map(member).collect::<Vec<_>>().join(", "))
            }
        },
        _ => match value.as_number() {
            Some(number) => number.to_string().replace("inf", "infinity"),
            None => return value.expected("a number, text, `true`, `false`, a list or a table"),
        },
    })
}
