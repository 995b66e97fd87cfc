//! The built-ins that act on the world, one module for each topic of GameMaker's manual.

pub mod arguments;
mod assets;
mod cameras;
mod extensions;
mod game;
mod game_variables;
mod gestures;
mod instances;
mod layers;
mod messages;
mod mouse;
mod movement;
mod rooms;
mod virtual_keys;

use gimlet_project::Project;
use gimlet_vm::{Library, Vm};

pub use game_variables::{all_scores, install_scores, set_scores};
pub use gestures::recognise_gestures;
pub use layers::filtering::{begin_filter, end_filter};
pub use messages::{broadcast_message, deliver_sprite_messages};
pub use virtual_keys::press_virtual_keys;

gimlet_vm::needs!(game);

/// Adds this crate's built-ins to a library.
pub fn declare(library: &mut Library) {
    library.add_crate(module_path!());
}

/// Gives a VM the state that these built-ins use, besides the world itself and the [scores](install_scores).
pub fn install(vm: &mut Vm, project: &Project) {
    vm.state.insert(messages::EventData::default());
    vm.state.insert(gestures::Gestures::default());
    vm.state.insert(virtual_keys::VirtualKeys::default());
    vm.state.insert(layers::filtering::FilterInUse::default());
    vm.state.insert(rooms::info::VariableSetters::default());
    assets::install(vm, project);
}
