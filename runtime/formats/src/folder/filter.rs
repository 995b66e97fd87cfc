//! The filter or effect of a room's layer.

use gimlet_project::Effect;

use super::toml::{Table, Value};

/// On a layer that `is_empty`, a filter is for all the layers behind it unless the file says otherwise.
pub(super) fn read(table: &Table, is_empty: bool) -> Option<Effect> {
    let entries = table.value("filter_parameters").map(Value::entries).unwrap_or_default();
    let parameters = entries.into_iter().flat_map(|(name, _, value)| {
        let parts = if value.data.is_array() { value.list(read_part) } else { read_part(value).map(|part| vec![part]) };
        parts.into_iter().flatten().map(move |part| (name.to_owned(), part))
    });
    let parameters = parameters.collect();
    let enabled = table.get("filter_enabled", Value::bool).unwrap_or(true);
    let covers_layers_behind = table.get("filter_covers_behind", Value::bool).unwrap_or(is_empty);
    Some(Effect { name: table.get("filter", Value::string)?, enabled, covers_layers_behind, parameters })
}

/// A number, a colour or other text, as the description holds it.
fn read_part(value: Value) -> Option<String> {
    if let Some(truth) = value.data.as_bool() {
        return Some(u8::from(truth).to_string());
    }
    if !value.is_text() {
        return value.as_number().map(|number| number.to_string()).or_else(|| value.expected("a number or a colour"));
    }
    let text = value.text()?;
    if !text.starts_with('#') {
        return Some(text.to_owned());
    }
    let [red, green, blue, alpha] = value.color()?.to_rgba();
    Some(format!("#{:08X}", u32::from_be_bytes([alpha, red, green, blue])))
}
