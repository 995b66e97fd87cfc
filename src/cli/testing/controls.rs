//! The built-ins with which a test plays the game.

use gimlet_input::{InputEvent, MouseButton};
use gimlet_session::{Session, Status};
use gimlet_vm::{Callee, Error, Result, Value, Vm, builtin};

/// Plays some frames, or one. Gives false if the game ends in them.
#[builtin]
fn play_frames(vm: &mut Vm, frames: Option<i32>) -> Result<bool> {
    let mut session = Session::within(vm);
    if session.is_busy() {
        return Err(Error::fatal("only a test can play frames, not the game's own code"));
    }
    if session.status()? != Status::Running {
        return Err(Error::fatal("the game has already ended"));
    }
    for _ in 0..frames.unwrap_or(1) {
        if session.tick(&[])? != Status::Running {
            return Ok(false);
        }
    }
    Ok(true)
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
    [InputEvent::MouseMoved { x, y }, button(true)].iter().for_each(|event| Session::within(vm).apply(event));
    let is_running = play_frames(vm, None)?;
    Session::within(vm).apply(&button(false));
    Ok(is_running)
}

/// Calls one of the standard library's built-ins, which checks the argument as it would a game's.
fn call(vm: &mut Vm, name: &str, argument: Value) -> Result<()> {
    let native = vm.library().native_named(name).ok_or_else(|| Error::fatal(format!("there is no `{name}`")))?;
    vm.call(Callee::Native(native).value(), &[argument]).map(drop)
}
