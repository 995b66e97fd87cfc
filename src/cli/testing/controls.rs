//! The built-ins with which a test plays the game.

use std::mem;

use gimlet_input::{Input, InputEvent, MouseButton};
use gimlet_vm::{Callee, Error, Result, Value, Vm, builtin};
use gimlet_world::{Game, Status};

/// The game under test, as part of the VM's state.
pub(super) enum Playback {
    Ready(Box<Game>),
    /// The game's own code is running.
    Busy,
    Ended,
}

impl Playback {
    pub(super) fn after(game: Box<Game>, status: Status) -> Self {
        if status == Status::Running { Self::Ready(game) } else { Self::Ended }
    }
}

/// Plays some frames, or one. Gives false if the game ends in them.
#[builtin]
fn play_frames(vm: &mut Vm, frames: Option<i32>) -> Result<bool> {
    let mut game = match mem::replace(vm.state.get_mut(), Playback::Busy) {
        Playback::Ready(game) => game,
        Playback::Busy => return Err(Error::fatal("only a test can play frames, not the game's own code")),
        Playback::Ended => return Err(Error::fatal("the game has already ended")),
    };
    let mut outcomes = (0..frames.unwrap_or(1)).map(|_| game.frame(vm));
    let last = outcomes.find(|outcome| !matches!(outcome, Ok(Status::Running))).unwrap_or(Ok(Status::Running));
    *vm.state.get_mut() = Playback::after(game, *last.as_ref().unwrap_or(&Status::Running));
    Ok(last? == Status::Running)
}

/// Enters a room at once. Its Create and Room Start events run, and no Step event.
#[builtin]
fn play_room(vm: &mut Vm, room: Value) -> Result<bool> {
    call(vm, "room_goto", room)?;
    play_frames(vm, None)
}

/// Holds a key for some frames, or one, and lets go.
#[builtin]
fn play_key(vm: &mut Vm, key: Value, frames: Option<i32>) -> Result<bool> {
    call(vm, "keyboard_key_press", key)?;
    let is_running = play_frames(vm, frames)?;
    call(vm, "keyboard_key_release", key).map(|()| is_running)
}

/// Moves the mouse to a place on the screen, and holds its left button for one frame.
#[builtin]
fn play_click(vm: &mut Vm, x: f64, y: f64) -> Result<bool> {
    let button = |down| InputEvent::MouseButton { button: MouseButton::Left, down };
    [InputEvent::MouseMoved { x, y }, button(true)].iter().for_each(|event| vm.state.get_mut::<Input>().apply(event));
    let is_running = play_frames(vm, None)?;
    vm.state.get_mut::<Input>().apply(&button(false));
    Ok(is_running)
}

/// Calls one of the standard library's built-ins, which checks the argument as it would a game's.
fn call(vm: &mut Vm, name: &str, argument: Value) -> Result<()> {
    let native = vm.library().native_named(name).ok_or_else(|| Error::fatal(format!("there is no `{name}`")))?;
    vm.call(Callee::Native(native).value(), &[argument]).map(drop)
}
