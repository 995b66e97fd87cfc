//! The built-ins that behave differently when they are embedded.

use std::rc::Rc;

use gimlet_vm::{Arity, Closure, Entry, EntryKind, Error, Result, Vm};

/// The functions that need no frames, rooms or devices, by their modules.
const MODULES_WITHOUT_GAME: [&str; 4] = [
    "gimlet_stdlib_data",
    "gimlet_stdlib_devices::dialogs",
    "gimlet_stdlib_devices::os",
    "gimlet_stdlib_draw::drawing::colour",
];

/// Keeps scripts from what belongs to the host's process.
pub(super) fn confine(vm: &mut Vm) -> Result<()> {
    let one = Arity { least: 1, most: Some(1) };
    vm.define_function("environment_get_variable", one, Rc::new(|vm, _, _| vm.heap.string("").map(Into::into)))
        .map(drop)
}

/// Makes the functions that only a game can use say so.
pub(super) fn refuse_game_functions(vm: &mut Vm) -> Result<()> {
    let functions = vm.library().entries().filter_map(|entry| match entry.kind {
        EntryKind::Function { arity, .. } if needs_game(&entry) => Some((entry.name.to_owned(), arity)),
        _ => None,
    });
    let functions: Vec<_> = functions.collect();
    let refusal: Closure = Rc::new(|_, _, _| Err(Error::new("this works only in a game, and here there is none")));
    functions.iter().try_for_each(|(name, arity)| vm.define_function(name, *arity, refusal.clone()).map(drop))
}

fn needs_game(&Entry { name, module, .. }: &Entry<'_>) -> bool {
    let waits_for_frames = module.ends_with("time::sources") || name.ends_with("_async");
    waits_for_frames || name.starts_with("draw_") || !MODULES_WITHOUT_GAME.iter().any(|start| module.starts_with(start))
}
