//! Giving a running game the variables that an edit has added to its scripts, Create events and statics.

use gimlet_compiler::{Addition, Variable};
use gimlet_vm::{Error, FunctionId, Scope, Struct, Vm};
use gimlet_world::{Game, lacks};

/// Runs the additions to scripts and to statics, with the global struct as `self`.
pub fn run_global(vm: &mut Vm, additions: &[Addition], scripts: &[FunctionId]) -> Vec<Error> {
    let is_static = |addition: &Addition| matches!(addition.variables[..], [Variable::Static(_)]);
    let global = additions.iter().filter(|addition| is_static(addition) || scripts.contains(&addition.owner));
    run(vm, vm.heap.global(), global.collect())
}

/// Runs the additions to each instance's Create events.
pub fn run_for_instances(vm: &mut Vm, additions: &[Addition]) -> Vec<Error> {
    let mut errors = Vec::new();
    for (instance, events) in Game::create_events(vm) {
        let of_event = |&event| additions.iter().filter(move |addition| addition.owner == event);
        errors.extend(run(vm, instance, events.iter().flat_map(of_event).collect()));
    }
    errors
}

/// Runs the statements that set a variable which `this` does not have. All are chosen before any runs: several may set up
/// one variable, and after the first it would no longer be missing.
fn run(vm: &mut Vm, this: Struct, mut additions: Vec<&Addition>) -> Vec<Error> {
    additions.retain(|addition| {
        addition.variables.iter().any(|variable| match variable {
            Variable::Own(name) => lacks(vm, this, name),
            Variable::Global(name) => lacks(vm, vm.heap.global(), name),
            Variable::Static(_) => true,
        })
    });
    additions.iter().filter_map(|addition| vm.scoped(|vm| vm.run(addition.function, Scope::of(this))).err()).collect()
}
