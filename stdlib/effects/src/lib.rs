//! The built-ins for things that move by themselves, and their places in the frame.
//!
//! The simulations are in `gimlet-effects`. This crate converts arguments, and ties those to instances and layers.

mod arguments;
mod attached;
mod curves;
mod particles;
mod paths;
mod planning;
mod records;
mod sequences;
mod timelines;

use gimlet_project::Project;
use gimlet_vm::{Library, Vm};
use gimlet_world::Hooks;

/// Adds this crate's built-ins to a library.
pub fn declare(library: &mut Library) {
    library.add_crate(module_path!());
}

/// Gives the VM the state that these built-ins use, and joins them to the frame.
pub fn install(vm: &mut Vm, game: &Project, hooks: &mut Hooks) {
    vm.state.insert(curves::Curves::default());
    paths::install(vm, game, hooks);
    planning::install(vm);
    timelines::install(vm, game, hooks);
    sequences::install(vm, game, hooks);
    particles::install(vm, game, hooks);
}
