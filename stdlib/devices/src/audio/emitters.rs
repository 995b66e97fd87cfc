//! Emitters: places that sounds are played from.

use gimlet_audio::{Audio, Emitter, EmitterId, Falloff};
use gimlet_vm::{Context, Error, FromValue, ParameterType, Result, Value, builtin};

use super::seconds;

/// More than a game can mean to have. It stops one that makes them without end.
const MOST_EMITTERS: usize = 1 << 20;

/// An emitter as a game names it. It may have been freed, or never made.
#[derive(Clone, Copy)]
pub(super) struct EmitterRef(Option<EmitterId>);

impl FromValue<'_> for EmitterRef {
    const TYPE: ParameterType = ParameterType::Number;

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        let number = Option::<i64>::from_value(vm, value)?;
        let id = number.and_then(|number| usize::try_from(number).ok()).map(EmitterId);
        Ok(Self(id.filter(|&id| vm.state.get_mut::<Audio>().emitter_mut(id).is_some())))
    }
}

impl EmitterRef {
    /// Warns if there is no such emitter.
    pub fn existing(self, vm: &mut Context) -> Option<EmitterId> {
        if self.0.is_none() {
            vm.warn(|_| Error::new("this audio emitter does not exist, or has been freed"));
        }
        self.0
    }

    pub fn with<T: Default>(self, vm: &mut Context, work: impl FnOnce(&mut Emitter) -> T) -> T {
        self.existing(vm).and_then(|id| vm.state.get_mut::<Audio>().emitter_mut(id)).map(work).unwrap_or_default()
    }
}

/// Makes an emitter.
#[builtin]
fn audio_emitter_create(audio: &mut Audio) -> Result<usize> {
    let id = audio.add_emitter();
    if id.0 >= MOST_EMITTERS {
        audio.remove_emitter(id);
        return Err(Error::new("there are too many audio emitters").help("free the old ones with `audio_emitter_free`"));
    }
    Ok(id.0)
}

/// Whether an emitter exists.
#[builtin]
fn audio_emitter_exists(EmitterRef(emitter): EmitterRef) -> bool {
    emitter.is_some()
}

/// Stops an emitter's sounds and frees it.
#[builtin]
fn audio_emitter_free(audio: &mut Audio, EmitterRef(emitter): EmitterRef) {
    emitter.into_iter().for_each(|id| audio.remove_emitter(id));
}

/// Moves an emitter.
#[builtin]
fn audio_emitter_position(vm: &mut Context, emitter: EmitterRef, x: f64, y: f64, z: f64) {
    emitter.with(vm, |emitter| emitter.position = [x, y, z]);
}

/// Sets an emitter's velocity, for the Doppler effect.
#[builtin]
fn audio_emitter_velocity(vm: &mut Context, emitter: EmitterRef, vx: f64, vy: f64, vz: f64) {
    emitter.with(vm, |emitter| emitter.velocity = [vx, vy, vz]);
}

/// Sets how an emitter's sounds fade with distance.
#[builtin]
fn audio_emitter_falloff(vm: &mut Context, emitter: EmitterRef, reference: f64, maximum: f64, factor: f64) {
    emitter.with(vm, |emitter| emitter.falloff = Falloff { reference, maximum, factor });
}

/// Fades an emitter to a gain over some milliseconds.
#[builtin]
fn audio_emitter_gain(vm: &mut Context, emitter: EmitterRef, gain: f64, time: Option<f64>) {
    emitter.with(vm, |emitter| emitter.gain.fade_to(gain, seconds(time)));
}

/// Sets the pitch of all of an emitter's sounds.
#[builtin]
fn audio_emitter_pitch(vm: &mut Context, emitter: EmitterRef, pitch: f64) {
    emitter.with(vm, |emitter| emitter.pitch = pitch);
}

/// Sets which listeners hear an emitter, as bits.
#[builtin]
fn audio_emitter_set_listener_mask(vm: &mut Context, emitter: EmitterRef, mask: u32) {
    emitter.with(vm, |emitter| emitter.listener_mask = mask);
}

/// Which listeners hear an emitter, as bits.
#[builtin]
fn audio_emitter_get_listener_mask(vm: &mut Context, emitter: EmitterRef) -> u32 {
    emitter.with(vm, |emitter| emitter.listener_mask)
}

/// An emitter's gain at this moment.
#[builtin]
fn audio_emitter_get_gain(vm: &mut Context, emitter: EmitterRef) -> f64 {
    emitter.with(vm, |emitter| emitter.gain.value())
}

/// An emitter's pitch.
#[builtin]
fn audio_emitter_get_pitch(vm: &mut Context, emitter: EmitterRef) -> f64 {
    emitter.with(vm, |emitter| emitter.pitch)
}

/// An emitter's x position.
#[builtin]
fn audio_emitter_get_x(vm: &mut Context, emitter: EmitterRef) -> f64 {
    emitter.with(vm, |emitter| emitter.position[0])
}

/// An emitter's velocity along x.
#[builtin]
fn audio_emitter_get_vx(vm: &mut Context, emitter: EmitterRef) -> f64 {
    emitter.with(vm, |emitter| emitter.velocity[0])
}

/// An emitter's y position.
#[builtin]
fn audio_emitter_get_y(vm: &mut Context, emitter: EmitterRef) -> f64 {
    emitter.with(vm, |emitter| emitter.position[1])
}

/// An emitter's velocity along y.
#[builtin]
fn audio_emitter_get_vy(vm: &mut Context, emitter: EmitterRef) -> f64 {
    emitter.with(vm, |emitter| emitter.velocity[1])
}

/// An emitter's z position.
#[builtin]
fn audio_emitter_get_z(vm: &mut Context, emitter: EmitterRef) -> f64 {
    emitter.with(vm, |emitter| emitter.position[2])
}

/// An emitter's velocity along z.
#[builtin]
fn audio_emitter_get_vz(vm: &mut Context, emitter: EmitterRef) -> f64 {
    emitter.with(vm, |emitter| emitter.velocity[2])
}
