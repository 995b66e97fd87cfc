//! What a front end gives a session: the ways to reach the outside, and the settings of the run.

use gimlet_diagnostics::Diagnostic;
use gimlet_graphics::Renderer;
use gimlet_input::{Desktop, Window};
use gimlet_project::{Project, RoomId};
use gimlet_system::{Clock, Storage};
use gimlet_vm::{Jit, Library, Limits, Output, SystemTime, TimeSource};
use gimlet_world::Game;

/// The parts of a game that differ between a desktop, a test and a host program.
///
/// Sound has none: a front end connects to the mixer, through [`Devices`](crate::Devices), and pulls samples from it.
pub struct Backends {
    /// Without one, Draw events run but make no picture.
    pub renderer: Option<Box<dyn Renderer>>,
    /// A real window's state, starting from [`window_for`]. Without one, the game has a window that nobody sees.
    pub window: Option<Window>,
    /// Dialogs and the clipboard.
    pub desktop: Desktop,
    /// The time that the game sees.
    pub clock: Clock,
    /// Real time, for the time limit and the profiler.
    pub time: Box<dyn TimeSource>,
    /// The save folder. Without one, the game can write no file.
    pub storage: Option<Box<dyn Storage>>,
    /// Takes what the game prints, and its warnings.
    pub output: Box<dyn Output>,
}

impl Backends {
    /// No window, no picture, nowhere to save, and a clock that counts frames.
    pub fn headless(output: impl Output + 'static) -> Self {
        Self {
            renderer: None,
            window: None,
            desktop: Desktop::default(),
            clock: Clock::simulated(),
            time: Box::new(SystemTime),
            storage: None,
            output: Box::new(output),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SessionOptions {
    /// In place of the project's first room.
    pub first_room: Option<RoomId>,
    /// The random seed, and the one that `randomize` picks.
    pub seed: Option<u32>,
    pub limits: Limits,
    /// Makes the table of built-ins.
    pub library: fn() -> Library,
    pub jit: Jit,
    /// Collects garbage at every safe point, to test Gimlet itself.
    pub gc_stress: bool,
    /// Compiles the game so that a debugger can stop at each statement, and only interprets it.
    pub debug: bool,
}

impl Default for SessionOptions {
    fn default() -> Self {
        Self {
            first_room: None,
            seed: None,
            limits: Limits::default(),
            library: gimlet_stdlib::library,
            jit: Jit::default(),
            gc_stress: false,
            debug: false,
        }
    }
}

/// The window that a game asks for when it starts.
pub fn window_for(project: &Project, first_room: Option<RoomId>) -> Window {
    Window::new(&project.options.title, Game::resolution(project, first_room))
}

/// Finds a room by a name that a user gave.
pub fn find_room(project: &Project, name: &str) -> Result<RoomId, Box<Diagnostic>> {
    let rooms = || project.rooms.with_ids().map(|(id, room)| (id, room.name.as_str()));
    rooms().find(|&(_, room)| room == name).map(|(id, _)| id).ok_or_else(|| {
        let problem = Diagnostic::error(format!("there is no room called `{name}`"));
        problem.suggest(name, rooms().map(|(_, room)| room)).into()
    })
}
