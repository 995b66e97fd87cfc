//! The frame loop, in a window or with none.

use gimlet_input::{InputEvent, InputScript};
use gimlet_platform::Platform;
use gimlet_session::{Devices, Session, Status};
use gimlet_vm::{ErrorKind, Result};

use crate::cli::live::{Live, Turn};
use crate::cli::recorder::Recorder;
use crate::cli::{stop, terminal};

pub struct Player {
    /// Absent in a headless run.
    pub platform: Option<Platform>,
    pub script: InputScript,
    pub frames: Option<u64>,
    pub live: Option<Live>,
    pub recorder: Option<Recorder>,
}

/// Why a game stopped playing.
pub enum Ending {
    Exit(i32),
    /// Its author asked for it to be loaded again.
    Restart,
}

impl Player {
    /// Plays until the game ends, is told to, or runs out of frames.
    pub fn play(&mut self, session: &mut Session) -> Result<Ending> {
        // Without the handlers, a signal still ends the process.
        session.set_interrupt(stop::listen().ok());
        let mut outcome = session.start();
        let mut frame = 0;
        // What the player does while the game stands still waits for its next frame.
        let mut events = Vec::new();
        loop {
            match (outcome, &mut self.live) {
                (Ok(Status::Ended(code)), _) => return Ok(Ending::Exit(code)),
                (Ok(Status::Running), _) => {}
                (Err(error), _) if stop::is_quiet() && matches!(error.kind(), ErrorKind::Fatal) => {
                    return Ok(Ending::Exit(0));
                }
                (Err(error), _) if stop::is_requested() => return Err(error),
                (Err(error), Some(live)) => live.halt(session, error)?,
                (Err(error), None) => return Err(error),
            }
            session.poll_debugger();
            let window = session.devices().window;
            let polled = self.platform.as_mut().map(|platform| platform.poll(window)).unwrap_or_default();
            if polled.quit || stop::is_requested() || self.frames == Some(frame) {
                return self.end(session).map(Ending::Exit);
            }
            let turn = self.live.as_mut().map_or(Turn::Frame, |live| live.next_turn(session, &polled.events));
            events.extend(polled.events);
            outcome = match turn {
                Turn::Frame => {
                    frame += 1;
                    self.run_frame(session, frame, std::mem::take(&mut events))
                }
                Turn::Resume => session.start(),
                Turn::Restart => {
                    let is_halted = self.live.take().and_then(Live::into_error).is_some();
                    return if is_halted { Ok(Ending::Restart) } else { self.end(session).map(|_| Ending::Restart) };
                }
                Turn::Wait => Ok(Status::Running),
            };
            if outcome.is_ok() {
                self.show(session);
            }
        }
    }

    fn run_frame(&mut self, session: &mut Session, frame: u64, real: Vec<InputEvent>) -> Result<Status> {
        let events: Vec<_> = self.script.events(frame).cloned().chain(real).collect();
        if let Some(recorder) = &mut self.recorder {
            recorder.record(frame, &events);
        }
        session.tick(&events)
    }

    /// A game that is stopped at an error ends with that error.
    fn end(&mut self, session: &mut Session) -> Result<i32> {
        if let Some(error) = self.live.take().and_then(Live::into_error) {
            return Err(error);
        }
        // Saving may take a while.
        session.set_interrupt(None);
        let status = if stop::is_requested() { session.stop() } else { session.end() }?;
        Ok(if let Status::Ended(code) = status { code } else { 0 })
    }

    /// Lets the player see, hear and feel the frame that has just run, and waits for the next.
    fn show(&mut self, session: &mut Session) {
        let frame_length = session.frame_length();
        let Some(platform) = &mut self.platform else {
            // A game that someone is editing runs at a pace that they can follow.
            if self.live.is_some() {
                std::thread::sleep(frame_length);
            }
            return;
        };
        let Devices { window, gamepads, graphics, audio } = session.devices();
        if let Err(why) = platform.connect_audio(audio) {
            terminal::say(&format!("note: playing without sound: {why}"));
        }
        platform.carry_out(window, gamepads);
        if let Some(live) = &self.live {
            live.draw(graphics, platform.drawable_size());
        }
        platform.present(graphics);
        platform.wait(frame_length);
    }
}
