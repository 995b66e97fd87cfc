//! A child's Create event that leaves out `event_inherited()`, and so a variable that the child needs.

use gimlet_bytecode::Environment;
use gimlet_diagnostics::Diagnostic;
use gimlet_project::{Event, ObjectId};
use gimlet_vm::Library;

use super::Survey;

pub(super) fn find(game: &Survey, library: &Library, id: ObjectId) -> Option<Diagnostic> {
    let objects = &game.project.objects;
    let mut creates = game.lineage(id).filter_map(|member| {
        let code = *objects[member].events.get(&Event::Create)?;
        Some((&objects[member].name, code, game.code.get(&code)?))
    });
    let (child, create, _) = creates.find(|(.., facts)| !facts.inherits())?;
    let skipped: Vec<_> = creates.collect();
    let events = game.events(id);
    events.iter().flat_map(|facts| &facts.own_names).find_map(|(variable, read)| {
        let (parent, set) = skipped.iter().find_map(|(parent, _, facts)| Some((parent, facts.sets.get(variable)?)))?;
        let is_global = game.code.values().any(|facts| facts.globals.contains(variable));
        if is_global || library.resolve(variable).is_some() || game.may_set(id, variable) {
            return None;
        }
        let message = format!("`{child}` needs `{variable}`, but its Create event replaces the one that sets it");
        let warning = Diagnostic::warning(message).at(create).help("start this event with `event_inherited();`");
        Some(warning.related(*set, format!("`{parent}` sets it here")).related(*read, "it is read here"))
    })
}
