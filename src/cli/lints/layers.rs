//! A layer name that no room has.

use std::collections::HashSet;

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_vm::Library;

use super::Survey;
use super::facts::Call;

pub(super) fn find(game: &Survey, library: &Library) -> Vec<Diagnostic> {
    let calls = game.code.values().flat_map(|facts| &facts.calls);
    let uses: Vec<_> = calls.filter(|call| library.native_named(call.name).is_some()).filter_map(layer_name).collect();
    let places: HashSet<_> = uses.iter().map(|(_, span)| span).collect();
    let layers = || game.project.rooms.iter().flat_map(|room| &room.layers).map(|layer| layer.name.as_str());
    // The same text anywhere else may be on its way to `layer_create`, or be checked with `layer_exists`.
    let others = game.code.values().flat_map(|facts| &facts.strings).filter(|(_, span)| !places.contains(span));
    let known: HashSet<_> = layers().chain(others.map(|&(text, _)| text)).map(str::to_lowercase).collect();
    let warn = |(name, span): &(&str, Span)| {
        let warning = Diagnostic::warning(format!("no room has a layer called \"{name}\"")).at(*span);
        warning.help("add the layer to a room, or make it with `layer_create`").suggest(name, layers())
    };
    uses.into_iter().filter(|(name, _)| !known.contains(&name.to_lowercase())).map(warn).collect()
}

/// The literal name of a layer that a call needs.
fn layer_name<'a>(call: &'a Call<'a>) -> Option<&'a (&'a str, Span)> {
    let position = match call.name {
        "instance_create_layer" => 2,
        "part_system_layer" => 1,
        "part_system_create_layer" | "instance_activate_layer" | "instance_deactivate_layer" => 0,
        name if name.starts_with("layer_") && name != "layer_exists" => 0,
        _ => return None,
    };
    call.strings.get(position)?.as_ref()
}
