//! Starting sounds.

use gimlet_audio::{Audio, Emitter, Falloff, Play, VoicePosition};
use gimlet_vm::{Context, Error, FromValue, Result, Struct, Value, builtin};

use super::emitters::EmitterRef;
use super::{SoundOrVoice, complain};

/// What a play function gives in place of a voice.
const NOT_PLAYED: f64 = -1.0;

/// More than could be mixed in time, and few enough to search.
const MOST_CHANNELS: usize = 4096;

fn start(vm: &mut Context, sound: SoundOrVoice, play: Play) -> Result<f64> {
    let audio = vm.state.get_mut::<Audio>();
    match sound.asset(audio) {
        Some(id) => {
            let voice = audio.play(id, play);
            crate::frame::report_warnings(vm);
            return Ok(voice.map_or(NOT_PLAYED, |voice| voice.0 as f64));
        }
        None if matches!(sound, SoundOrVoice::Asset(_)) => {
            complain(vm, Error::new("this sound does not exist, or has been freed"))?
        }
        None => vm.warn(|_| Error::new("there is no sound to play here")),
    }
    Ok(NOT_PLAYED)
}

fn start_on(vm: &mut Context, emitter: EmitterRef, sound: SoundOrVoice, play: Play) -> Result<f64> {
    emitter.existing(vm).map_or(Ok(NOT_PLAYED), |id| start(vm, sound, Play { place: VoicePosition::On(id), ..play }))
}

/// Plays a sound, and gives the id of its voice, or -1.
#[builtin]
#[expect(clippy::too_many_arguments)]
fn audio_play_sound(
    vm: &mut Context,
    sound: SoundOrVoice,
    priority: f64,
    looping: bool,
    gain: Option<f64>,
    offset: Option<f64>,
    pitch: Option<f64>,
    listener_mask: Option<u32>,
) -> Result<f64> {
    start(vm, sound, Play { priority, looping, gain, offset, pitch, listener_mask, place: VoicePosition::Everywhere })
}

/// Plays a sound at a place, and gives the id of its voice, or -1.
#[builtin]
#[expect(clippy::too_many_arguments)]
fn audio_play_sound_at(
    vm: &mut Context,
    sound: SoundOrVoice,
    x: f64,
    y: f64,
    z: f64,
    falloff_ref: f64,
    falloff_max: f64,
    falloff_factor: f64,
    looping: bool,
    priority: f64,
    gain: Option<f64>,
    offset: Option<f64>,
    pitch: Option<f64>,
    listener_mask: Option<u32>,
) -> Result<f64> {
    let falloff = Falloff { reference: falloff_ref, maximum: falloff_max, factor: falloff_factor };
    let place = VoicePosition::At(Emitter { position: [x, y, z], falloff, ..Emitter::default() });
    start(vm, sound, Play { priority, looping, gain, offset, pitch, listener_mask, place })
}

/// Plays a sound on an emitter, and gives the id of its voice, or -1.
#[builtin]
#[expect(clippy::too_many_arguments)]
fn audio_play_sound_on(
    vm: &mut Context,
    emitter: EmitterRef,
    sound: SoundOrVoice,
    looping: bool,
    priority: f64,
    gain: Option<f64>,
    offset: Option<f64>,
    pitch: Option<f64>,
    listener_mask: Option<u32>,
) -> Result<f64> {
    start_on(vm, emitter, sound, Play { priority, looping, gain, offset, pitch, listener_mask, ..Play::default() })
}

/// Plays a sound as a struct describes, and gives the id of its voice, or -1.
#[builtin]
fn audio_play_sound_ext(vm: &mut Context, parameters: Struct) -> Result<f64> {
    let sound = member(vm, parameters, "sound")?.ok_or_else(|| Error::new("the struct needs a `sound`"))?;
    let position = member(vm, parameters, "position")?;
    let play = Play {
        priority: member(vm, parameters, "priority")?.unwrap_or_default(),
        looping: member(vm, parameters, "loop")?.unwrap_or_default(),
        gain: member(vm, parameters, "gain")?,
        offset: member(vm, parameters, "offset")?,
        pitch: member(vm, parameters, "pitch")?,
        listener_mask: member(vm, parameters, "listener_mask")?,
        place: position.map_or(Ok(VoicePosition::Everywhere), |position| place(vm, position))?,
    };
    match member(vm, parameters, "emitter")? {
        Some(emitter) => start_on(vm, emitter, sound, play),
        None => start(vm, sound, play),
    }
}

fn place(vm: &mut Context, position: Struct) -> Result<VoicePosition> {
    let mut emitter = Emitter::default();
    let Emitter { position: [x, y, z], falloff: Falloff { reference, maximum, factor }, .. } = &mut emitter;
    let falloff = [("falloff_ref", reference), ("falloff_max", maximum), ("falloff_factor", factor)];
    for (name, field) in [("x", x), ("y", y), ("z", z)].into_iter().chain(falloff) {
        *field = member(vm, position, name)?.unwrap_or(*field);
    }
    Ok(VoicePosition::At(emitter))
}

fn member<T: for<'a> FromValue<'a>>(vm: &mut Context, holder: Struct, name: &str) -> Result<Option<T>> {
    let value = holder.get(&vm.heap, name).unwrap_or(Value::UNDEFINED);
    Option::from_value(vm, &value).map_err(|error| Error::new(format!("in `{name}`: {error}")))
}

/// Stops all sounds, and sets how many may play at once.
#[builtin]
fn audio_channel_num(audio: &mut Audio, count: usize) {
    audio.stop(|_| true);
    audio.channels = count.min(MOST_CHANNELS);
}
