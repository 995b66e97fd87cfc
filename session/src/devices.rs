//! What passes between a game and its player: input goes in, and the picture, the sound and requests for the window
//! come out.

use std::borrow::BorrowMut;
use std::time::Duration;

use gimlet_audio::Audio;
use gimlet_graphics::Graphics;
use gimlet_input::{Gamepads, Input, InputEvent, Window};
use gimlet_system::Clock;
use gimlet_vm::Vm;

use crate::Session;

/// The game's side of each device, which a front end connects to a real one between frames.
pub struct Devices<'a> {
    /// Its size and place, and what the game has asked of it.
    pub window: &'a mut Window,
    /// What the game has asked of them, such as vibration.
    pub gamepads: &'a mut Gamepads,
    /// The last frame, to present or to read.
    pub graphics: &'a mut Graphics,
    /// Gives the mixer to pull samples from.
    pub audio: &'a mut Audio,
}

impl<V: BorrowMut<Vm>> Session<V> {
    /// Gives the game input, which it sees from its next frame.
    pub fn apply(&mut self, event: &InputEvent) {
        self.vm_mut().state.get_mut::<Input>().apply(event);
    }

    pub fn devices(&mut self) -> Devices<'_> {
        let (window, input, graphics, audio) = self.vm_mut().state.many::<(Window, Input, Graphics, Audio)>();
        Devices { window, gamepads: &mut input.gamepads, graphics, audio }
    }

    /// How long the game wants a frame to take.
    pub fn frame_length(&self) -> Duration {
        self.vm().state.get::<Clock>().frame_length()
    }
}
