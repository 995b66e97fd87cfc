//! The things that a player can do.

use crate::{Control, GamepadIdentity, Key, MouseButton, Slot, Wheel};

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    Key {
        key: Key,
        down: bool,
    },
    /// Typed characters, after the keyboard's layout and key repeat. U+0008 is a backspace.
    Text(String),
    MouseButton {
        button: MouseButton,
        down: bool,
    },
    /// The pointer's place, in pixels of the game's resolution. It may be outside the picture.
    MouseMoved {
        x: f64,
        y: f64,
    },
    /// Movement of the mouse while the pointer is locked in place, in pixels of the game's resolution.
    MouseNudged {
        x: f64,
        y: f64,
    },
    Wheel(Wheel),
    GamepadConnected {
        slot: Slot,
        identity: GamepadIdentity,
    },
    GamepadDisconnected {
        slot: Slot,
    },
    /// A button from 0 to 1, or an axis from -1 to 1.
    GamepadControl {
        slot: Slot,
        control: Control,
        value: f32,
    },
    /// The window gained or lost the keyboard.
    Focus(bool),
}
