//! Variable definitions and their overrides. A value is saved as text, whose meaning depends on the definition's type.

use std::collections::HashMap;

use gimlet_diagnostics::Span;
use gimlet_project::{AssetId, ObjectId, Variable};
use indexmap::IndexMap;

use super::json::Node;
use crate::context::Context;
use crate::gml;

#[derive(Clone, Copy)]
pub(super) enum ValueType {
    Expression,
    String,
    Bool,
    Asset,
    /// A list of which several items can be chosen.
    Selection,
}

/// A value as it is saved.
pub(super) struct Setting {
    pub name: String,
    text: String,
    place: Span,
}

/// The variables of each object, inherited ones included.
pub(super) struct Definitions(pub Vec<HashMap<String, ValueType>>);

pub(super) fn read_definition(definition: Node) -> (Setting, ValueType) {
    let value_type = match definition.get("varType").integer() {
        2 => ValueType::String,
        3 => ValueType::Bool,
        5 => ValueType::Asset,
        6 if definition.get("multiselect").flag() => ValueType::Selection,
        _ => ValueType::Expression,
    };
    (Setting::new(definition.name(), definition.get("value")), value_type)
}

pub(super) fn read_overrides(list: Node) -> Vec<Setting> {
    list.items().map(|item| Setting::new(item.get("propertyId").name(), item.get("value"))).collect()
}

impl Definitions {
    /// Leaves out the overrides whose definitions have been deleted.
    pub fn resolve(&self, context: &Context, object: ObjectId, overrides: &[Setting]) -> Vec<Variable> {
        let types = &self.0[object.index()];
        let variables = overrides.iter().filter_map(|it| Some(it.to_variable(context, *types.get(&it.name)?)));
        join_elements(context, variables, |element| types.contains_key(element))
    }
}

/// GameMaker pastes a definition's name into code, so `slots[0]` and `slots[1]` make an array. This gives one variable
/// for each such array. An element that is not among these keeps its value if it `is_inherited`, and is otherwise 0.
pub(super) fn join_elements(
    context: &Context,
    variables: impl Iterator<Item = Variable>,
    is_inherited: impl Fn(&str) -> bool,
) -> Vec<Variable> {
    let (mut joined, mut arrays) = (Vec::new(), IndexMap::<String, (usize, HashMap<u8, Span>)>::new());
    for variable in variables {
        let parts = variable.name.strip_suffix(']').and_then(|name| name.split_once('['));
        let Some((array, index)) = parts.and_then(|(array, index)| Some((array, index.parse::<u8>().ok()?))) else {
            joined.push(variable);
            continue;
        };
        let (position, elements) = arrays.entry(array.to_owned()).or_insert((joined.len(), HashMap::new()));
        if *position == joined.len() {
            joined.push(Variable { name: array.to_owned(), value: variable.value });
        }
        elements.insert(index, variable.value);
    }
    for (array, (position, elements)) in arrays {
        let element = |index| match elements.get(&index) {
            Some(&value) => Some(context.text(value)),
            None => Some(format!("{array}[{index}]")).filter(|name| is_inherited(name)),
        };
        let mut values: Vec<_> = (0..=u8::MAX).map(element).collect();
        values.truncate(values.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        let values: Vec<_> = values.iter().map(|value| value.as_deref().unwrap_or("0")).collect();
        joined[position].value = context.code_at(joined[position].value, &format!("[{}]", values.join(", ")));
    }
    joined
}

impl Setting {
    fn new(name: &str, value: Node) -> Self {
        Self { name: name.to_owned(), text: value.text().to_owned(), place: value.span }
    }

    pub fn to_variable(&self, context: &Context, value_type: ValueType) -> Variable {
        let code = self.text.trim().trim_end_matches(';');
        let is_literal = code.len() > 1 && code.trim_start_matches(['@', '$']).starts_with('"') && code.ends_with('"');
        let expression = match value_type {
            ValueType::String if is_literal => code.to_owned(),
            // Bare text keeps its escapes, such as `\n`.
            ValueType::String => gml::quote(&self.text).replace("\\\\n", "\\n"),
            ValueType::Bool if ["true", "false"].contains(&&*code.to_lowercase()) => code.to_lowercase(),
            ValueType::Selection => format!("[{code}]"),
            ValueType::Asset if code.is_empty() => "noone".to_owned(),
            _ if code.is_empty() => "0".to_owned(),
            _ => code.to_owned(),
        };
        Variable { name: self.name.clone(), value: context.code_at(self.place, &expression) }
    }
}
