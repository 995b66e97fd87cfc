//! The built-ins for motion planning.

mod grids;
mod steering;

use gimlet_effects::planning::Steering;
use gimlet_vm::Vm;

gimlet_vm::topic!("Motion planning");

pub fn install(vm: &mut Vm) {
    vm.state.insert(grids::Grids::default());
    vm.heap.add_gauge(|state| state.get::<grids::Grids>().footprint());
    vm.state.insert(Steering::default());
}
