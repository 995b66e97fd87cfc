//! The built-ins for sequences.
//!
//! A sequence is a [`Definition`](definitions::Definition), and each element that plays one has a
//! [`Player`](player::Player). Both are plain data until a script asks for their structs. From then on the struct has
//! the last word, and is read back before each use.

mod actors;
mod assets;
mod definitions;
mod describing;
mod elements;
mod frame;
mod media;
mod mirror;
mod painting;
mod player;
mod reading;
mod vocabulary;

use gimlet_project::Project;
use gimlet_vm::Vm;
use gimlet_world::Hooks;
use gimlet_world::layers::ElementKind;

pub fn install(vm: &mut Vm, game: &Project, hooks: &mut Hooks) {
    vm.state.insert(definitions::Definitions::load(game));
    vm.state.insert(player::Players::default());
    vm.heap.add_gauge(|state| state.get::<player::Players>().footprint());
    actors::install(vm);
    frame::join(hooks);
    hooks.paint(ElementKind::Sequence, painting::paint);
}
