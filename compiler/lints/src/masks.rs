//! A collision call from an object that has no mask.

use gimlet_compiler::Meaning;
use gimlet_diagnostics::Diagnostic;
use gimlet_project::ObjectId;

use super::Game;

/// The built-ins that test the caller's own mask.
const NEED_A_MASK: &[&str] =
    &["place_meeting", "place_free", "place_empty", "instance_place", "instance_place_list", "move_and_collide"];

pub(super) fn find(game: &Game<'_>, id: ObjectId) -> Option<Diagnostic> {
    let object = &game.project.objects[id];
    if object.sprite.or(object.mask).is_some() {
        return None;
    }
    let events = game.events(id);
    let (name, span) = events.iter().flat_map(|facts| facts.own_uses()).find_map(|(name, meaning, span)| {
        let name = matches!(meaning, Meaning::BuiltinFunction { .. }).then(|| game.text(name))?;
        NEED_A_MASK.contains(&name).then_some((name, span))
    })?;
    if ["sprite_index", "mask_index"].iter().any(|variable| game.may_set(id, variable)) {
        return None;
    }
    let message = format!("`{name}` will never find a collision, because `{}` has no sprite and no mask", object.name);
    Some(Diagnostic::warning(message).at(span).help("give the object a `sprite_index` or a `mask_index`"))
}
