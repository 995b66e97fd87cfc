//! A running game, which the page steps, shows and plays.

use gimlet_audio::Mixer;
use gimlet_graphics::Size;
use gimlet_input::{InputScript, Slot};
use gimlet_session::{Devices, Session, Status};
use gimlet_system::MemoryStorage;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::host::Host;
use crate::loader::failure;

#[wasm_bindgen]
pub struct Player {
    pub(crate) session: Session,
    host: Host,
    saves: MemoryStorage,
    script: InputScript,
    frames: u64,
    /// Absent until the browser allows sound.
    mixer: Option<Mixer>,
    /// In real pixels.
    pub(crate) canvas_size: [u32; 2],
}

#[wasm_bindgen]
impl Player {
    /// Runs a frame, and says whether the game goes on. An error ends it.
    pub fn tick(&mut self) -> Result<bool, JsError> {
        self.frames += 1;
        let events: Vec<_> = self.script.events(self.frames).cloned().collect();
        self.advance(|session| session.tick(&events))
    }

    /// Ends the game as closing its window would.
    pub fn end(&mut self) -> Result<(), JsError> {
        self.advance(Session::end).map(drop)
    }

    /// In milliseconds.
    #[wasm_bindgen(getter, js_name = frameLength)]
    pub fn frame_length(&self) -> f64 {
        self.session.frame_length().as_secs_f64() * 1000.0
    }

    /// Shows the last frame on a canvas of this size.
    pub fn present(&mut self, width: u32, height: u32) {
        self.canvas_size = [width, height];
        self.session.devices().graphics.present(Size::new(width, height).into());
    }

    #[wasm_bindgen(js_name = setDisplay)]
    pub fn set_display(&mut self, width: u32, height: u32, is_fullscreen: bool) {
        let window = self.session.devices().window;
        (window.display.size, window.fullscreen) = ([width, height], is_fullscreen);
    }

    /// Writes the next of the game's sound, with left and right samples in turn. The rate must stay the same.
    pub fn mix(&mut self, samples: &mut [f32], sample_rate: u32) {
        let mixer = self.mixer.get_or_insert_with(|| {
            let audio = self.session.devices().audio;
            audio.sync_positions();
            audio.connect(sample_rate)
        });
        mixer.fill(samples);
    }
}

impl Player {
    pub(crate) fn new(session: Session, host: Host, saves: MemoryStorage, script: InputScript) -> Self {
        Self { session, host, saves, script, frames: 0, mixer: None, canvas_size: [1; 2] }
    }

    fn advance(&mut self, work: impl FnOnce(&mut Session) -> gimlet_vm::Result<Status>) -> Result<bool, JsError> {
        // The size of the first stack is unknown here, so without this each event would allocate one of its own.
        let outcome = gimlet_vm::recurse(|| work(&mut self.session)).map_err(|error| self.give_up(error));
        self.saves.take_changes().into_iter().for_each(|change| self.host.store(change));
        let Devices { window, gamepads, .. } = self.session.devices();
        window.take_requests().into_iter().for_each(|request| self.host.carry_out(request));
        for slot in Slot::all() {
            if let Some([left, right]) = std::mem::take(&mut gamepads.get_mut(slot).request).vibration {
                self.host.vibrate(slot.index(), left, right);
            }
        }
        outcome.map(|status| matches!(status, Status::Running))
    }

    fn give_up(&mut self, error: gimlet_vm::Error) -> JsError {
        let session = &mut self.session;
        let later = [session.report_uncaught(&error).err(), session.abandon().err()];
        let errors = [error].into_iter().chain(later.into_iter().flatten());
        failure(&errors.map(|error| error.to_diagnostic(session.sources())).collect::<Vec<_>>(), session.sources())
    }
}
