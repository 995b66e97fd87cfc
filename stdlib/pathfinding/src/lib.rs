//! The built-ins for motion planning: the `mp_` functions.

mod grids;
mod steering;

use gimlet_pathfinding::Steering;
use gimlet_vm::{Library, Vm};

gimlet_vm::topic!("Motion planning");
gimlet_vm::needs!(game);

/// Adds this crate's built-ins to a library.
pub fn declare(library: &mut Library) {
    library.add_crate(module_path!());
}

/// Gives the VM the state that these built-ins use.
pub fn install(vm: &mut Vm) {
    vm.state.insert(grids::Grids::default());
    vm.heap.add_gauge(|state| state.get::<grids::Grids>().footprint());
    vm.state.insert(Steering::default());
}

pub fn grid_count(vm: &gimlet_vm::Context) -> usize {
    vm.state.get::<grids::Grids>().count()
}
