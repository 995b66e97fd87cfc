//! What a front end gives a session: the ways to reach the outside, and the settings of the run.

use gimlet_diagnostics::Diagnostic;
use gimlet_graphics::Renderer;
use gimlet_input::{Cursor, Desktop, RunSettings, Window, WindowRequest};
use gimlet_project::{Project, RoomId};
use gimlet_system::network::Network;
use gimlet_system::{Clock, RandomScheme, Storage};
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
    /// The game's own command-line arguments.
    pub arguments: Vec<String>,
    /// Without one, the game reaches nothing.
    pub network: Option<Box<dyn Network>>,
    /// Takes what the game prints, and its warnings.
    pub output: Box<dyn Output>,
}

impl Backends {
    /// No window, no picture, nowhere to save, no network, and a clock that counts frames.
    pub fn headless(output: impl Output + 'static) -> Self {
        Self {
            renderer: None,
            window: None,
            desktop: Desktop::default(),
            clock: Clock::simulated(),
            time: Box::new(SystemTime),
            storage: None,
            arguments: Vec::new(),
            network: None,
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
    pub random_scheme: RandomScheme,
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
            random_scheme: RandomScheme::default(),
            limits: Limits::default(),
            library: gimlet_stdlib::library,
            jit: Jit::default(),
            gc_stress: false,
            debug: false,
        }
    }
}

impl SessionOptions {
    /// Makes a seed give the random numbers that an input file was recorded with.
    pub fn match_format_of(&mut self, settings: &RunSettings) {
        self.random_scheme = if settings.format() == 1 { RandomScheme::Hashed } else { RandomScheme::GameMaker };
    }
}

/// The window that a game asks for when it starts.
pub fn window_for(project: &Project, first_room: Option<RoomId>) -> Window {
    Window::new(&project.options.title, Game::resolution(project, first_room))
}

/// The same for a window that the player sees, which also opens as the game's options ask. One that nobody sees does
/// not, so that its pictures have the game's own size.
pub fn visible_window_for(project: &Project, first_room: Option<RoomId>) -> Window {
    let (mut window, options) = (window_for(project, first_room), &project.options);
    (window.is_resizable, window.has_fullscreen_key) = (options.resizable_window, options.fullscreen_key);
    let requests = [
        (options.borderless_window, WindowRequest::Border(false)),
        (options.start_fullscreen, WindowRequest::Fullscreen(true)),
        (!options.show_cursor, WindowRequest::Cursor(Cursor::None)),
        (!options.vsync, WindowRequest::Vsync(false)),
    ];
    requests.into_iter().filter(|(is_wanted, _)| *is_wanted).for_each(|(_, request)| window.request(request));
    window
}

/// Finds a room by a name that a user gave.
pub fn find_room(project: &Project, name: &str) -> Result<RoomId, Box<Diagnostic>> {
    let rooms = || project.rooms.with_ids().map(|(id, room)| (id, room.name.as_str()));
    rooms().find(|&(_, room)| room == name).map(|(id, _)| id).ok_or_else(|| {
        let problem = Diagnostic::error(format!("there is no room called `{name}`"));
        problem.suggest(name, rooms().map(|(_, room)| room)).into()
    })
}
