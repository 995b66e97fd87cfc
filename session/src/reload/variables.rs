//! Giving a running game the variables that an edit has added to its scripts, Create events and statics.

use gimlet_compiler::{ReloadInitialiser, ReloadVariable};
use gimlet_vm::{Error, FunctionId, Scope, Struct, Vm};
use gimlet_world::{Game, lacks};

/// Runs the initialisers of scripts and of statics, with the global struct as `self`.
pub fn run_global(vm: &mut Vm, initialisers: &[ReloadInitialiser], scripts: &[FunctionId]) -> Vec<Error> {
    let is_static = |initialiser: &ReloadInitialiser| matches!(initialiser.variables[..], [ReloadVariable::Static(_)]);
    let global =
        initialisers.iter().filter(|initialiser| is_static(initialiser) || scripts.contains(&initialiser.owner));
    run(vm, vm.heap.global(), global.collect())
}

/// Runs the initialisers of each instance's Create events.
pub fn run_for_instances(vm: &mut Vm, initialisers: &[ReloadInitialiser]) -> Vec<Error> {
    let mut errors = Vec::new();
    for (instance, events) in Game::create_events(vm) {
        let of_event = |&event| initialisers.iter().filter(move |initialiser| initialiser.owner == event);
        errors.extend(run(vm, instance, events.iter().flat_map(of_event).collect()));
    }
    errors
}

/// Runs the statements that set a variable which `this` does not have. All are chosen before any runs: several may set up
/// one variable, and after the first it would no longer be missing.
fn run(vm: &mut Vm, this: Struct, mut initialisers: Vec<&ReloadInitialiser>) -> Vec<Error> {
    initialisers.retain(|initialiser| {
        initialiser.variables.iter().any(|variable| match variable {
            ReloadVariable::Own(name) => lacks(vm, this, name),
            ReloadVariable::Global(name) => lacks(vm, vm.heap.global(), name),
            ReloadVariable::Static(_) => true,
        })
    });
    initialisers
        .iter()
        .filter_map(|initialiser| vm.scoped(|vm| vm.run(initialiser.function, Scope::of(this))).err())
        .collect()
}
