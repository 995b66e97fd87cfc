//! Variable definitions and their overrides. A value is saved as text, whose meaning depends on the definition's type.

use std::collections::HashMap;

use gimlet_diagnostics::Span;
use gimlet_project::{AssetId, ObjectId, Variable};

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
        overrides.iter().filter_map(|setting| Some(setting.to_variable(context, *types.get(&setting.name)?))).collect()
    }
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
