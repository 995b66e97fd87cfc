//! The audio device.

use gimlet_audio::{Audio, Mixer};
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

/// SDL converts from this to whatever the device takes. 512 frames are less than one frame of a game.
const FORMAT: AudioSpecDesired = AudioSpecDesired { freq: Some(48_000), channels: Some(2), samples: Some(512) };

pub(crate) type AudioOutput = AudioDevice<Callback>;

pub(crate) struct Callback(Mixer);

impl AudioCallback for Callback {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.0.fill(samples);
    }
}

pub(crate) fn open(sdl: &sdl2::Sdl, audio: &mut Audio) -> Result<AudioOutput, String> {
    let device = sdl.audio()?.open_playback(None, &FORMAT, |spec| Callback(audio.connect(spec.freq.unsigned_abs())))?;
    device.resume();
    Ok(device)
}
