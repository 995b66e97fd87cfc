//! The built-ins for the keyboard, gamepads, the window, dialogs, the operating system and sound.

mod absent;
mod audio;
mod dialogs;
mod display;
mod frame;
mod gamepad;
mod keyboard;
mod os;
mod window;

use gimlet_audio::Audio;
use gimlet_input::Window;
use gimlet_project::{Legacy, Project};
use gimlet_vm::{Library, Vm};

pub use frame::{begin_frame, end_frame, end_game};

gimlet_vm::needs!(game);

/// Adds this crate's built-ins to a library.
pub fn declare(library: &mut Library) {
    library.add_crate(module_path!());
}

/// Gives a VM the state that these built-ins use, apart from the `Input` and the `Desktop`, which scripts have even
/// with no game.
pub fn install(vm: &mut Vm, project: &Project, mut window: Window, audio: Audio) {
    window.keeps_aspect_ratio = project.options.keep_aspect_ratio;
    vm.state.insert(window);
    vm.state.insert(audio);
    vm.heap.add_gauge(|state| state.get::<Audio>().footprint());
    vm.state.insert(if project.dialect.has(Legacy::AudioErrors) {
        audio::Mistakes::Warn
    } else {
        audio::Mistakes::Throw
    });
    vm.state.insert(audio::Buses::default());
    vm.state.insert(audio::SyncGroups::default());
}
