//! A child's Create event that leaves out `event_inherited()`, and so a variable that the child needs.

use gimlet_compiler::{INSTANCE_MEMBERS, Meaning};
use gimlet_diagnostics::Diagnostic;
use gimlet_project::{Event, ObjectId};
use rustc_hash::FxHashSet;

use super::Game;

pub(super) fn find(game: &Game<'_>, id: ObjectId) -> Option<Diagnostic> {
    let objects = &game.project.objects;
    let mut creates = game.lineage(id).filter_map(|member| {
        let code = *objects[member].events.get(&Event::Create)?;
        Some((&objects[member].name, code, game.code.get(&code)?))
    });
    let (child, create, _) = creates.find(|(.., facts)| !facts.may_inherit)?;
    let skipped: Vec<_> = creates.collect();
    if skipped.is_empty() {
        return None;
    }
    let (events, mut seen) = (game.events(id), FxHashSet::default());
    let uses = events.iter().flat_map(|facts| facts.own_uses());
    let mut members = uses.filter(|&(name, meaning, _)| meaning == Meaning::Member && seen.insert(name));
    members.find_map(|(name, _, read)| {
        let (parent, set) = skipped.iter().find_map(|(parent, _, facts)| Some((parent, facts.sets.get(&name)?)))?;
        let variable = game.text(name);
        if INSTANCE_MEMBERS.contains(&variable) || game.may_set(id, variable) {
            return None;
        }
        let message = format!("`{child}` needs `{variable}`, but its Create event replaces the one that sets it");
        let warning = Diagnostic::warning(message).at(create).help("start this event with `event_inherited();`");
        Some(warning.related(*set, format!("`{parent}` sets it here")).related(read, "it is read here"))
    })
}
