//! A game that the host steps.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use gimlet_input::{Control, InputEvent, Slot, Wheel};
use gimlet_session::Session;
use gimlet_vm::{Constant, HandleKind, Target, Vm};

use super::reload::Source;
use super::{Engine, Error, Result, Struct};

/// A whole game, with its objects and rooms, that runs one frame at a time.
///
/// It opens no window or sound device. A host can [`draw`](Self::draw) it, read its [`pixels`](Self::pixels) and pull its
/// sound from a [`mixer`](Self::mixer). Its clock counts frames, so the same input and [seed](crate::Builder::seed) give
/// the same game, however fast it is stepped.
///
/// ```
/// let mut game = gimlet::Engine::builder().load_game_from_memory([
///     ("objects/obj_ship.gml", "#event step\nif (keyboard_check(vk_right)) x += engine_power();"),
///     ("rooms/rm_space.toml", "size = [320, 180]\n[[layer]]\ninstance = [{ object = \"obj_ship\" }]"),
/// ])?;
/// game.engine().register("engine_power", || 4)?;
/// game.press("right")?;
/// for _ in 0..10 {
///     game.step()?;
/// }
/// assert_eq!(game.instances("obj_ship")?[0].get::<f64>("x")?, 40.0);
/// # Ok::<(), gimlet::Error>(())
/// ```
pub struct Game {
    /// Its VM holds the game's session.
    pub(super) engine: Engine,
    pub(super) source: Source,
    /// Whether its renderer can draw in the host's framebuffer.
    pub(super) uses_host_context: bool,
}

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It is ready for another frame.
    Running,
    /// It has ended, with the code that it gave to `game_end`, or 0.
    Ended(i32),
}

impl Game {
    /// Reads a game from its folder or its `.yyp` file, with the default settings. [`Engine::builder`] has others, and
    /// can read from memory.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Engine::builder().load_game(path)
    }

    /// The engine that the game runs in. Register the host's built-ins with it before the game starts. Once it has
    /// started, the engine can call the game's functions too.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Compiles the game, runs its scripts and enters its first room, unless that has been done. The first
    /// [`step`](Self::step) does it otherwise.
    pub fn start(&mut self) -> Result<Status> {
        if !self.with_session(|session| session.is_linked())? {
            let compiled = self.engine.compile_with(|vm, problems| Session::within(vm).compile(problems))?;
            self.engine.with(|vm| Session::within(vm).link(compiled))?;
        }
        self.advance(|session| session.start())
    }

    /// Runs one frame, with the input since the last. A game that has ended stays as it is.
    ///
    /// After an error the rest of that frame is skipped, and the game can be stepped on.
    pub fn step(&mut self) -> Result<Status> {
        self.start()?;
        self.advance(|session| session.tick(&[]))
    }

    /// Ends a game that has started, with its Room End, Game End and Clean Up events. Dropping it runs no events.
    pub fn end(&mut self) -> Result<Status> {
        if !self.with_session(|session| session.is_linked())? {
            return Err(Error::usage("the game cannot end, as it has not started"));
        }
        self.advance(|session| session.end())
    }

    /// How long the game wants a frame to take, for a host that runs it in real time.
    pub fn frame_length(&self) -> Result<Duration> {
        self.with_session(|session| session.frame_length())
    }

    /// The active instances of an object and of its descendants, in the order in which `with` visits them.
    pub fn instances(&self, object: &str) -> Result<Vec<Struct>> {
        let found = self.engine.with(|vm| {
            let target = match vm.library().constant(object) {
                Some(&Constant::Handle(handle)) if handle.kind == HandleKind::Object => Target::of(handle.into()),
                _ => None,
            };
            Ok(target.map(|target| {
                let mut instances = Vec::new();
                vm.host.collect(vm, target, &mut instances);
                instances.into_iter().map(|instance| Struct(self.engine.hold(vm, instance))).collect()
            }))
        })?;
        found.ok_or_else(|| Error::usage(format!("there is no object called `{object}`")))
    }

    /// Holds down a key or a button until it is [released](Self::release).
    ///
    /// The name is a letter, a digit, a key's constant with or without its `vk_`, a mouse button such as `mb_left`, or a
    /// button of the first gamepad such as `gp_face1`.
    pub fn press(&mut self, name: &str) -> Result<()> {
        self.set_button(name, true)
    }

    /// Lets go of a key or a button.
    pub fn release(&mut self, name: &str) -> Result<()> {
        self.set_button(name, false)
    }

    /// Adds text to `keyboard_string`. Pressing keys types nothing.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        self.apply(&InputEvent::Text(text.to_owned()))
    }

    /// Puts the mouse at a place on the game's picture, in pixels.
    pub fn move_mouse(&mut self, x: f64, y: f64) -> Result<()> {
        if !(x.is_finite() && y.is_finite()) {
            return Err(Error::usage(format!("the mouse cannot be at ({x}, {y})")));
        }
        self.apply(&InputEvent::MouseMoved { x, y })
    }

    /// Turns the mouse wheel for one frame: up if `amount` is positive, and down if it is negative.
    pub fn turn_wheel(&mut self, amount: i32) -> Result<()> {
        match amount {
            0 => Ok(()),
            _ => self.apply(&InputEvent::Wheel(if amount > 0 { Wheel::Up } else { Wheel::Down })),
        }
    }

    /// Sets a button of a gamepad, from 0 to 1, or an axis such as `gp_axislh`, from -1 to 1. That connects the gamepad.
    pub fn set_gamepad(&mut self, slot: usize, control: &str, value: f32) -> Result<()> {
        let slot = Slot::new(slot).ok_or_else(|| Error::usage(format!("there is no gamepad slot {slot}")))?;
        let control =
            Control::named(control).ok_or_else(|| Error::usage(format!("a gamepad has nothing called `{control}`")))?;
        if !(-1.0..=1.0).contains(&value) {
            return Err(Error::usage(format!("expected a value from -1 to 1, but found {value}")));
        }
        self.apply(&InputEvent::GamepadControl { slot, control, value })
    }

    /// Says whether the player's keyboard goes to the game, as it does at first. Taking the focus away releases every key
    /// and mouse button.
    pub fn set_focus(&mut self, has_focus: bool) -> Result<()> {
        self.apply(&InputEvent::Focus(has_focus))
    }

    fn set_button(&mut self, name: &str, down: bool) -> Result<()> {
        let unknown = || Error::usage(format!("there is no key or button called `{name}`"));
        self.apply(&InputEvent::button(name, down).ok_or_else(unknown)?)
    }

    fn apply(&mut self, event: &InputEvent) -> Result<()> {
        self.with_session(|session| session.apply(event))
    }

    pub(super) fn with_session<R>(&self, work: impl FnOnce(&mut Session<&mut Vm>) -> R) -> Result<R> {
        self.engine.with(|vm| Ok(work(&mut Session::within(vm))))
    }

    /// Runs the game's code. After an error, the game is left ready to go on.
    fn advance(
        &mut self,
        work: impl FnOnce(&mut Session<&mut Vm>) -> gimlet_vm::Result<gimlet_session::Status>,
    ) -> Result<Status> {
        let status = self.engine.with(|vm| {
            let mut session = Session::within(vm);
            work(&mut session).inspect_err(|_| session.recover())
        })?;
        Ok(match status {
            gimlet_session::Status::Running => Status::Running,
            gimlet_session::Status::Ended(code) => {
                self.with_session(|session| session.devices().audio.disconnect())?;
                Status::Ended(code)
            }
        })
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").finish_non_exhaustive()
    }
}
