//! The whole standard library: the built-ins of each crate below this one, and their places in the frame.

mod overlay;

use gimlet_audio::Audio;
use gimlet_graphics::Graphics;
use gimlet_input::Window;
use gimlet_project::Project;
use gimlet_stdlib_data::asynchronous::AsyncEvents;
pub use gimlet_stdlib_data::{Setup, report_uncaught};
use gimlet_system::Files;
use gimlet_vm::{Lack, Library, Vm};
use gimlet_world::{Hooks, Phase, events};

/// The name of every built-in that GameMaker has, one a line, with a tab and its kind.
const GAMEMAKER_NAMES: &str = include_str!("gamemaker_names.txt");

/// What the built-ins act on.
pub struct Services {
    pub data: Setup,
    pub files: Files,
    pub graphics: Graphics,
    pub window: Window,
    pub audio: Audio,
}

/// Every built-in, and the names of those that Gimlet lacks.
pub fn library() -> Library {
    let mut library = Library::default();
    gimlet_stdlib_data::declare(&mut library);
    gimlet_stdlib_devices::declare(&mut library);
    gimlet_stdlib_draw::declare(&mut library);
    gimlet_stdlib_engine::declare(&mut library);
    gimlet_stdlib_effects::declare(&mut library);
    library.add_crate(module_path!());
    for (name, kind) in GAMEMAKER_NAMES.lines().filter_map(|line| line.split_once('\t')) {
        match kind {
            "function" => library.add_known_function(name),
            "constant" => library.add_known_name(name, Lack::Constant),
            _ => library.add_known_name(name, Lack::Variable),
        }
    }
    library
}

/// Gives a VM the state that the built-ins of [`library`] use. A game is loaded into it next.
pub fn install(vm: &mut Vm, project: &Project, services: Services) {
    gimlet_stdlib_data::install(vm, services.data);
    vm.state.insert(services.files);
    vm.define_constant("GM_version", project.options.version.clone());
    gimlet_stdlib_devices::install(vm, project, services.window, services.audio);
    gimlet_stdlib_draw::install(vm, project, services.graphics);
    gimlet_stdlib_engine::install(vm, project);
    vm.state.insert(overlay::Overlay::default());

    let mut hooks = Hooks::default();
    hooks.on(Phase::Animated, gimlet_stdlib_engine::deliver_sprite_messages);
    hooks.on(Phase::FrameStart, gimlet_stdlib_devices::begin_frame);
    hooks.on(Phase::FrameStart, gimlet_stdlib_engine::press_virtual_keys);
    hooks.on(Phase::Async, |vm| AsyncEvents::deliver(vm, events::broadcast));
    hooks.on(Phase::TimeSources, gimlet_stdlib_data::tick_time_sources);
    hooks.on(Phase::GameEnded, gimlet_stdlib_data::cancel_later_calls);
    hooks.on(Phase::BeforeStep, gimlet_stdlib_engine::recognise_gestures);
    hooks.on(Phase::Effects, gimlet_stdlib_draw::apply_nine_slice_structs);
    hooks.on(Phase::FrameEnd, gimlet_stdlib_data::collect_between_frames);
    hooks.on(Phase::FrameEnd, gimlet_stdlib_devices::end_frame);
    hooks.on(Phase::FrameEnd, gimlet_stdlib_draw::end_frame);
    hooks.on(Phase::GameEnded, gimlet_stdlib_devices::end_game);
    gimlet_stdlib_effects::install(vm, project, &mut hooks);
    hooks.around_layers(gimlet_stdlib_engine::begin_filter, gimlet_stdlib_engine::end_filter);
    hooks.on(Phase::Overlay, overlay::draw);
    vm.state.insert(hooks);
}
