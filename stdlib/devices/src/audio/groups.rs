//! Audio groups: sounds that are loaded and faded together.

use gimlet_audio::{Audio, AudioGroupId, GroupState};
use gimlet_vm::{Context, EffectClass, FromValue, Handle, ParameterType, Result, Value, builtin, constants};

use super::{SoundOrVoice, handle, seconds};

constants! { audiogroup_default = AudioGroupId::DEFAULT.0 as i32 }

/// A group as a game names it. There may be no such group.
struct GroupRef(AudioGroupId);

impl FromValue<'_> for GroupRef {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, value: &Value) -> Result<Self> {
        Ok(Self(AudioGroupId(value.to_int64()?.try_into().unwrap_or(u32::MAX))))
    }
}

/// Starts to load a group, and says whether it was unloaded. A Save/Load event follows in the next frame.
#[builtin]
fn audio_group_load(audio: &mut Audio, GroupRef(group): GroupRef) -> bool {
    let unloaded = audio.group_mut(group).filter(|group| group.state == GroupState::Unloaded);
    unloaded.map(|group| group.state = GroupState::Loading).is_some()
}

/// Stops a group's sounds and unloads it, and says whether it was loaded. The default group always stays.
#[builtin]
fn audio_group_unload(audio: &mut Audio, GroupRef(group): GroupRef) -> bool {
    if group == AudioGroupId::DEFAULT {
        return false;
    }
    audio.stop_group(group);
    let loaded = audio.group_mut(group).filter(|group| group.state != GroupState::Unloaded);
    loaded.map(|group| group.state = GroupState::Unloaded).is_some()
}

/// Whether a group's sounds can be played.
#[builtin]
fn audio_group_is_loaded(audio: &Audio, GroupRef(group): GroupRef) -> bool {
    audio.group(group).is_some_and(|group| group.state == GroupState::Loaded)
}

/// How much of a group is loaded, from 0 to 100.
#[builtin]
fn audio_group_load_progress(audio: &Audio, group: GroupRef) -> i32 {
    if audio_group_is_loaded(audio, group) { 100 } else { 0 }
}

/// A group's name.
#[builtin]
fn audio_group_name(audio: &Audio, GroupRef(group): GroupRef) -> String {
    audio.group(group).map_or("<undefined>", |group| &group.name).into()
}

/// Stops all of a group's sounds.
#[builtin]
fn audio_group_stop_all(audio: &mut Audio, GroupRef(group): GroupRef) {
    audio.stop_group(group);
}

/// Fades a group to a gain over some milliseconds.
#[builtin]
fn audio_group_set_gain(audio: &mut Audio, GroupRef(group): GroupRef, gain: f64, time: Option<f64>) {
    audio.group_mut(group).into_iter().for_each(|group| group.gain.fade_to(gain, seconds(time)));
}

/// A group's gain at this moment.
#[builtin]
fn audio_group_get_gain(audio: &Audio, GroupRef(group): GroupRef) -> f64 {
    audio.group(group).map_or(1.0, |group| group.gain.value())
}

/// The sounds in a group.
#[builtin]
fn audio_group_get_assets(audio: &Audio, GroupRef(group): GroupRef) -> Vec<Handle> {
    audio.sounds_in(group).into_iter().map(handle).collect()
}

/// The group that a sound is in, or -1.
#[builtin]
fn audio_sound_get_audio_group(audio: &mut Audio, sound: SoundOrVoice) -> f64 {
    sound.asset(audio).and_then(|id| audio.sound(id)).map_or(-1.0, |sound| sound.group.0.into())
}
