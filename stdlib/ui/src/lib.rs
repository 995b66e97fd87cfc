//! The built-ins for flex panels, and the UI layers that are made of them.

mod layers;
mod panels;

use gimlet_vm::{Library, Vm};
use gimlet_world::UiHooks;

gimlet_vm::topic!("Flex panels");
gimlet_vm::needs!(game);

pub const HOOKS: UiHooks = UiHooks { build: layers::build_trees, draw: layers::draw };

/// Adds this crate's built-ins to a library.
pub fn declare(library: &mut Library) {
    library.add_crate(module_path!());
}

/// Gives the VM the state that these built-ins use.
pub fn install(vm: &mut Vm) {
    vm.state.insert(panels::Panels::default());
    vm.state.insert(layers::UiLayers::default());
    vm.heap.add_gauge(|state| state.get::<panels::Panels>().footprint());
}
