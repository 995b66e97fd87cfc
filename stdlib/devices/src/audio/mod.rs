//! Sound.
//!
//! Games keep the ids of voices long after they have ended, and use -1, `noone` or `undefined` for "nothing yet". So
//! controlling or asking about a sound that is not there is no mistake, and only playing one is.

mod assets;
mod buses;
mod control;
mod emitters;
mod groups;
mod listener;
mod made;
mod play;
mod sync;

use gimlet_audio::{Audio, Settings, SoundId, Voice, VoiceId};
use gimlet_vm::{Context, EffectClass, Error, FromValue, Handle, HandleKind, ParameterType, Result, Value, builtin};

pub(crate) use buses::{Buses, route};
pub(crate) use sync::SyncGroups;

gimlet_vm::topic!("Audio");

const MILLISECONDS_PER_SECOND: f64 = 1000.0;

/// What a function that takes "a sound" was given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SoundOrVoice {
    Asset(SoundId),
    Voice(VoiceId),
    Nothing,
}

impl FromValue<'_> for SoundOrVoice {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::Sound);
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        if value.is_undefined() || value.as_handle().is_some_and(|handle| handle.index < 0) {
            return Ok(Self::Nothing);
        }
        let is_other_kind = value.as_handle().is_some_and(|handle| handle.kind != HandleKind::Sound);
        let number = value.as_number().filter(|_| !is_other_kind).ok_or_else(|| Error::expected("a sound", value))?;
        Ok(match number as u64 {
            _ if number.is_nan() || number < 0.0 => Self::Nothing,
            id if VoiceId(id) >= VoiceId::FIRST => Self::Voice(VoiceId(id)),
            index => Self::Asset(SoundId(index as u32)),
        })
    }
}

impl SoundOrVoice {
    /// Whether this is the voice, or the asset that the voice is playing.
    fn covers(self, voice: &Voice) -> bool {
        self == Self::Voice(voice.id) || self == Self::Asset(voice.sound)
    }

    fn voices(self, audio: &mut Audio) -> impl Iterator<Item = &mut Voice> {
        audio.voices_mut().iter_mut().filter(move |voice| self.covers(voice))
    }

    /// The asset itself, or the one that the voice is playing.
    fn asset(self, audio: &mut Audio) -> Option<SoundId> {
        match self {
            Self::Asset(id) => audio.sound(id).map(|_| id),
            _ => self.voices(audio).next().map(|voice| voice.sound),
        }
    }

    /// The asset's or the voice's own settings.
    fn settings(self, audio: &mut Audio) -> Option<&mut Settings> {
        match self {
            Self::Asset(id) => audio.sound_mut(id).map(|sound| &mut sound.settings),
            _ => self.voices(audio).next().map(|voice| &mut voice.settings),
        }
    }
}

pub(crate) fn handle(sound: SoundId) -> Handle {
    HandleKind::Sound.handle(sound.0 as i32)
}

/// The length of a fade, which games give in milliseconds.
fn seconds(milliseconds: Option<f64>) -> f64 {
    milliseconds.unwrap_or(0.0) / MILLISECONDS_PER_SECOND
}

/// Whether a mistake in a call stops the game.
#[derive(Clone, Copy)]
pub(crate) enum Mistakes {
    Throw,
    Warn,
}

/// Throws an error, or only warns of it if the game has asked for that.
fn complain(vm: &mut Context, error: Error) -> Result<()> {
    match vm.state.get::<Mistakes>() {
        Mistakes::Throw => return Err(error),
        Mistakes::Warn => vm.warn(|_| error),
    }
    Ok(())
}

/// Chooses whether a mistake in an audio function is an error, or only a warning.
#[builtin]
fn audio_throw_on_error(mistakes: &mut Mistakes, enable: bool) {
    *mistakes = if enable { Mistakes::Throw } else { Mistakes::Warn };
}

/// Whether sounds can be played, which they can even with no device to hear them on.
#[builtin(alias = "audio_system_is_initialised")]
fn audio_system_is_available() -> bool {
    true
}

/// Converts decibels to a gain.
#[builtin]
fn db_to_lin(decibels: f64) -> f64 {
    libm::pow(10.0, decibels / 20.0)
}

/// Converts a gain to decibels.
#[builtin]
fn lin_to_db(gain: f64) -> f64 {
    20.0 * libm::log10(gain)
}
