//! The listener, of which there is one, with the index 0.

use gimlet_audio::{Audio, FalloffModel, Gain, Listener};
use gimlet_stdlib_data::structures::Structures;
use gimlet_vm::{Context, Error, Result, Value, builtin, constants};

constants! {
    audio_falloff_none = FalloffModel::None as i32,
    audio_falloff_inverse_distance = FalloffModel::Inverse as i32,
    audio_falloff_inverse_distance_clamped = FalloffModel::InverseClamped as i32,
    audio_falloff_inverse_distance_scaled = FalloffModel::InverseScaled as i32,
    audio_falloff_linear_distance = FalloffModel::Linear as i32,
    audio_falloff_linear_distance_clamped = FalloffModel::LinearClamped as i32,
    audio_falloff_exponent_distance = FalloffModel::Exponent as i32,
    audio_falloff_exponent_distance_clamped = FalloffModel::ExponentClamped as i32,
    audio_falloff_exponent_distance_scaled = FalloffModel::ExponentScaled as i32,
}

/// Works on the listener if the index is its own, and otherwise warns.
fn with_listener<T>(vm: &mut Context, index: i32, work: impl FnOnce(&mut Listener) -> T) -> Option<T> {
    if index != 0 {
        vm.warn(|_| Error::new(format!("there is no audio listener {index}; the only one is 0")));
        return None;
    }
    Some(work(&mut vm.state.get_mut::<Audio>().listener))
}

/// Chooses how sounds fade with distance.
#[builtin]
fn audio_falloff_set_model(audio: &mut Audio, model: i32) -> Result<()> {
    let unknown = || Error::expected("an `audio_falloff_` constant", model.into());
    audio.listener.model = FalloffModel::from_constant(model.into()).ok_or_else(unknown)?;
    Ok(())
}

/// Sets the gain of everything.
#[builtin]
fn audio_master_gain(audio: &mut Audio, gain: f64) {
    audio.listener.gain = Gain::new(gain);
}

/// Sets the gain of everything that a listener hears.
#[builtin]
fn audio_set_master_gain(vm: &mut Context, listener: i32, gain: f64) {
    with_listener(vm, listener, |listener| listener.gain = Gain::new(gain));
}

/// The gain of everything that a listener hears.
#[builtin]
fn audio_get_master_gain(vm: &mut Context, listener: i32) -> f64 {
    with_listener(vm, listener, |listener| listener.gain.value()).unwrap_or_default()
}

/// Moves the listener.
#[builtin]
fn audio_listener_position(audio: &mut Audio, x: f64, y: f64, z: f64) {
    audio.listener.position = [x, y, z];
}

/// Moves a listener.
#[builtin]
fn audio_listener_set_position(vm: &mut Context, listener: i32, x: f64, y: f64, z: f64) {
    with_listener(vm, listener, |listener| listener.position = [x, y, z]);
}

/// Sets the listener's velocity, for the Doppler effect.
#[builtin]
fn audio_listener_velocity(audio: &mut Audio, vx: f64, vy: f64, vz: f64) {
    audio.listener.velocity = [vx, vy, vz];
}

/// Sets a listener's velocity, for the Doppler effect.
#[builtin]
fn audio_listener_set_velocity(vm: &mut Context, listener: i32, vx: f64, vy: f64, vz: f64) {
    with_listener(vm, listener, |listener| listener.velocity = [vx, vy, vz]);
}

/// Sets the direction that the listener looks in, and which way is up.
#[builtin]
fn audio_listener_orientation(audio: &mut Audio, x: f64, y: f64, z: f64, up_x: f64, up_y: f64, up_z: f64) {
    (audio.listener.look_at, audio.listener.up) = ([x, y, z], [up_x, up_y, up_z]);
}

/// Sets the direction that a listener looks in, and which way is up.
#[builtin]
#[expect(clippy::too_many_arguments)]
fn audio_listener_set_orientation(
    vm: &mut Context,
    listener: i32,
    x: f64,
    y: f64,
    z: f64,
    up_x: f64,
    up_y: f64,
    up_z: f64,
) {
    with_listener(vm, listener, |listener| (listener.look_at, listener.up) = ([x, y, z], [up_x, up_y, up_z]));
}

/// How many listeners there are, which is 1.
#[builtin]
fn audio_get_listener_count() -> i32 {
    1
}

/// A new map of a listener's `name`, `mask` and `index`, or -1.
#[builtin]
fn audio_get_listener_info(vm: &mut Context, listener: i32) -> Result<Value> {
    let pairs =
        [("name", vm.heap.string("default")?.into()), ("mask", Listener::BIT.into()), ("index", listener.into())];
    describe(vm, listener, |_| pairs.into())
}

/// A new map of a listener's position, velocity and orientation, or -1.
#[builtin]
fn audio_listener_get_data(vm: &mut Context, listener: i32) -> Result<Value> {
    const KEYS: [&str; 12] =
        ["x", "y", "z", "vx", "vy", "vz", "lookat_x", "lookat_y", "lookat_z", "up_x", "up_y", "up_z"];
    describe(vm, listener, |&mut Listener { position, velocity, look_at, up, .. }| {
        KEYS.into_iter().zip([position, velocity, look_at, up].into_iter().flatten().map(Value::from)).collect()
    })
}

fn describe(
    vm: &mut Context,
    index: i32,
    pairs: impl FnOnce(&mut Listener) -> Vec<(&'static str, Value)>,
) -> Result<Value> {
    let Some(pairs) = with_listener(vm, index, pairs) else { return Ok((-1).into()) };
    Ok(vm.state.get_mut::<Structures>().create_map(&mut vm.heap, &pairs)?.handle().into())
}

/// Sets which listeners hear the sounds that are played from now on, as bits.
#[builtin]
fn audio_set_listener_mask(audio: &mut Audio, mask: u32) {
    audio.listener.default_mask = mask;
}

/// Which listeners hear the sounds that are played from now on, as bits.
#[builtin]
fn audio_get_listener_mask(audio: &Audio) -> u32 {
    audio.listener.default_mask
}
