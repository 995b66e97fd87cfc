//! The frame loop, in a window or with none.

use gimlet_audio::Audio;
use gimlet_graphics::Graphics;
use gimlet_input::{Input, InputScript, Window};
use gimlet_platform::Platform;
use gimlet_system::Clock;
use gimlet_vm::{Result, Vm};
use gimlet_world::Status;

use crate::session::Session;
use crate::terminal;

pub struct Player {
    /// Absent in a headless run.
    pub platform: Option<Platform>,
    pub script: InputScript,
    pub frames: Option<u64>,
}

impl Player {
    /// Plays until the game ends, the window is closed or the frames run out. Gives the game's exit code.
    pub fn play(&mut self, Session { vm, game }: &mut Session) -> Result<i32> {
        let mut status = game.start(vm)?;
        let mut frame = 0;
        loop {
            if let Status::Ended(code) = status {
                return Ok(code);
            }
            let (input, window) = vm.state.many::<(Input, Window)>();
            let polled = self.platform.as_mut().map(|platform| platform.poll(window)).unwrap_or_default();
            if polled.quit || self.frames == Some(frame) {
                status = game.end(vm)?;
                continue;
            }
            frame += 1;
            self.script.events(frame).chain(&polled.events).for_each(|event| input.apply(event));
            status = game.frame(vm)?;
            if let Some(platform) = &mut self.platform {
                show(platform, vm);
            }
        }
    }
}

/// Lets the player see, hear and feel the frame that has just run, and waits for the next.
fn show(platform: &mut Platform, vm: &mut Vm) {
    let (input, window, graphics, audio, clock) = vm.state.many::<(Input, Window, Graphics, Audio, Clock)>();
    if let Err(why) = platform.connect_audio(audio) {
        terminal::say(&format!("note: playing without sound: {why}"));
    }
    platform.carry_out(window, &mut input.gamepads);
    platform.present(graphics);
    platform.wait(clock.frame_length());
}
