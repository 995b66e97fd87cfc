//! The host's sound device, which pulls the game's samples on its own thread.

use gimlet::{Game, Mixer};
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::Result;

pub const SAMPLE_RATE: u32 = 44_100;

pub struct Speakers {
    mixer: Mixer,
    /// The loudest sample since the meter was last drawn.
    pub peak: f32,
}

impl Speakers {
    pub fn open(sdl: &sdl2::Sdl, game: &mut Game) -> Result<AudioDevice<Self>> {
        let mixer = game.mixer(SAMPLE_RATE)?;
        let format = AudioSpecDesired { freq: Some(SAMPLE_RATE as i32), channels: Some(2), samples: Some(512) };
        let device = sdl.audio()?.open_playback(None, &format, |_| Self { mixer, peak: 0.0 })?;
        device.resume();
        Ok(device)
    }
}

impl AudioCallback for Speakers {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.mixer.fill(samples);
        self.peak = samples.iter().fold(self.peak, |peak, sample| peak.max(sample.abs()));
    }
}
