//! The built-ins that behave differently when they are embedded.

use std::rc::Rc;

use gimlet_vm::{Arity, Closure, EntryKind, Error, Result, Vm};

/// Keeps scripts from what belongs to the host's process.
pub(super) fn confine(vm: &mut Vm) -> Result<()> {
    let one = Arity { least: 1, most: Some(1) };
    vm.define_function("environment_get_variable", one, Rc::new(|vm, _, _| vm.heap.string("").map(Into::into)))
        .map(drop)
}

/// Makes the functions that only a game can use say so.
pub(super) fn refuse_game_functions(vm: &mut Vm) -> Result<()> {
    let functions = vm.library().entries().filter_map(|entry| match entry.kind {
        EntryKind::Function { arity, .. } if entry.needs.game => Some((entry.name.to_owned(), arity)),
        _ => None,
    });
    let functions: Vec<_> = functions.collect();
    let refusal: Closure = Rc::new(|_, _, _| Err(Error::new("this works only in a game, and here there is none")));
    functions.iter().try_for_each(|(name, arity)| vm.define_function(name, *arity, refusal.clone()).map(drop))
}
