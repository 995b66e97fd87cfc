//! The built-ins that behave differently when they are embedded.

use std::rc::Rc;

use gimlet_vm::{Arity, Closure, EntryKind, Error, Result, Vm};

/// Keeps scripts from what belongs to the host's process.
pub(super) fn confine(vm: &mut Vm) -> Result<()> {
    let one = Arity { least: 1, most: Some(1) };
    vm.define_function("environment_get_variable", one, Rc::new(|vm, _, _| vm.heap.string("").map(Into::into)))
        .map(drop)
}

/// Makes the functions and variables that only a game can use say so, in a VM that lacks the state that they act on.
pub(super) fn refuse_game_builtins(vm: &mut Vm) -> Result<()> {
    let of_game = vm.library().entries().filter(|entry| entry.needs.game);
    let of_game: Vec<_> = of_game.map(|entry| (entry.name.to_owned(), entry.kind)).collect();
    let refusal: Closure = Rc::new(|_, _, _| Err(no_game()));
    for (name, kind) in of_game {
        match kind {
            EntryKind::Function { arity, .. } => drop(vm.define_function(&name, arity, refusal.clone())?),
            EntryKind::Variable(info) => {
                vm.replace_variable(info.id, |_, _, _| Err(no_game()), |_, _, _, _| Err(no_game()))
            }
            EntryKind::Constant(_) => {}
        }
    }
    Ok(())
}

fn no_game() -> Error {
    Error::new("this works only in a game, and here there is none")
}
