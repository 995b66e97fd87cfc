//! Asking about sound assets.

use gimlet_audio::{Audio, Sound};
use gimlet_vm::{Context, FromValue, Handle, Value, builtin};

use super::{SoundOrVoice, handle};

fn asset(audio: &mut Audio, sound: SoundOrVoice) -> Option<&Sound> {
    sound.asset(audio).and_then(|id| audio.sound(id))
}

/// Whether something is a sound asset, or a voice that is still playing.
#[builtin]
fn audio_exists(vm: &mut Context, sound: Value) -> bool {
    let sound = SoundOrVoice::from_value(vm, &sound);
    sound.is_ok_and(|sound| sound.asset(vm.state.get_mut()).is_some())
}

/// A sound's name.
#[builtin]
fn audio_get_name(audio: &mut Audio, sound: SoundOrVoice) -> String {
    asset(audio, sound).map_or("<undefined>", |sound| &sound.name).into()
}

/// 1 for a streamed sound, 0 for one in memory, and -1 for anything else.
#[builtin]
fn audio_get_type(audio: &mut Audio, sound: SoundOrVoice) -> i32 {
    asset(audio, sound).map_or(-1, |sound| sound.streamed.into())
}

/// The asset that a voice is playing, or `undefined`.
#[builtin]
fn audio_sound_get_asset(audio: &mut Audio, voice: SoundOrVoice) -> Option<Handle> {
    voice.asset(audio).map(handle)
}

/// Whether a sound exists and its group is loaded.
#[builtin]
fn audio_sound_is_playable(audio: &mut Audio, sound: SoundOrVoice) -> bool {
    sound.asset(audio).is_some_and(|id| audio.is_playable(id))
}

/// A sound's length in seconds, or -1.
#[builtin]
fn audio_sound_length(vm: &mut Context, sound: SoundOrVoice) -> f64 {
    let audio = vm.state.get_mut::<Audio>();
    let length = sound.asset(audio).and_then(|id| audio.length(id));
    crate::frame::report_warnings(vm);
    length.unwrap_or(-1.0)
}
