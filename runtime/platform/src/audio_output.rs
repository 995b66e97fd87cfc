//! The audio device.

use gimlet_audio::{Audio, Mixer};
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use sdl2::event::Event;

/// SDL converts from this to whatever the device takes. 512 frames are less than one frame of a game.
const FORMAT: AudioSpecDesired = AudioSpecDesired { freq: Some(48_000), channels: Some(2), samples: Some(512) };

#[derive(Default)]
pub(crate) struct AudioOutput {
    device: Device,
    /// SDL tells of devices that come and go only while this is kept.
    subsystem: Option<sdl2::AudioSubsystem>,
    has_failed: bool,
}

#[derive(Default)]
enum Device {
    #[default]
    Wanted,
    Open(AudioDevice<Callback>),
    Unavailable,
}

struct Callback(Mixer);

impl AudioCallback for Callback {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.0.fill(samples);
    }
}

impl AudioOutput {
    /// Opens the default device if one is wanted. Only the first failure is reported.
    pub fn connect(&mut self, sdl: &sdl2::Sdl, audio: &mut Audio) -> Result<(), String> {
        if !matches!(self.device, Device::Wanted) {
            return Ok(());
        }
        self.device = Device::Unavailable;
        match self.open(sdl, audio) {
            Ok(device) => self.device = Device::Open(device),
            Err(why) if !std::mem::replace(&mut self.has_failed, true) => return Err(why),
            Err(_) => {}
        }
        Ok(())
    }

    /// Looks for another device when this one is unplugged, or when there was none and one is plugged in.
    pub fn handle_event(&mut self, event: &Event) {
        let is_wanted = match (event, &self.device) {
            (Event::AudioDeviceRemoved { iscapture: false, .. }, Device::Open(device)) => {
                device.status() != AudioStatus::Playing
            }
            (Event::AudioDeviceAdded { iscapture: false, .. }, Device::Unavailable) => true,
            _ => false,
        };
        if is_wanted {
            self.device = Device::Wanted;
        }
    }

    fn open(&mut self, sdl: &sdl2::Sdl, audio: &mut Audio) -> Result<AudioDevice<Callback>, String> {
        if self.subsystem.is_some() {
            audio.sync_positions();
        }
        let subsystem = self.subsystem.insert(sdl.audio()?);
        let device =
            subsystem.open_playback(None, &FORMAT, |spec| Callback(audio.connect(spec.freq.unsigned_abs())))?;
        device.resume();
        Ok(device)
    }
}
