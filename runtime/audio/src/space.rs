//! Positional sound: emitters, the listener, falloff, panning and the Doppler effect.

use crate::{BusId, Gain};

/// In units of distance a second, as OpenAL has it.
const SPEED_OF_SOUND: f64 = 343.3;

pub type Vector = [f64; 3];

/// How a sound fades with distance, numbered as the `audio_falloff_` constants are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FalloffModel {
    #[default]
    None,
    Inverse,
    InverseClamped,
    Linear,
    LinearClamped,
    Exponent,
    ExponentClamped,
    InverseScaled,
    ExponentScaled,
}

impl FalloffModel {
    pub fn from_constant(number: i64) -> Option<Self> {
        use FalloffModel::*;
        let plain = [None, Inverse, Linear, Exponent];
        let bounded = [InverseClamped, LinearClamped, ExponentClamped, InverseScaled, ExponentScaled];
        plain.into_iter().chain(bounded).find(|&model| model as i64 == number)
    }

    fn gain(self, distance: f64, Falloff { reference, maximum, factor }: Falloff) -> f64 {
        let clamped = distance.max(reference).min(maximum);
        let inverse = |distance: f64| reference / (reference + factor * (distance - reference)).max(0.0);
        let linear = |distance: f64| 1.0 - factor * (distance - reference) / (maximum - reference);
        let exponent = |distance: f64| (distance / reference).powf(-factor);
        let scale = || ((maximum - clamped) / (maximum - reference)).powf(clamped / maximum);
        let gain = match self {
            Self::None => 1.0,
            Self::Inverse => inverse(distance),
            Self::InverseClamped => inverse(clamped),
            Self::InverseScaled => inverse(clamped) * scale(),
            Self::Linear => linear(distance.min(maximum)),
            Self::LinearClamped => linear(clamped),
            Self::Exponent => exponent(distance),
            Self::ExponentClamped => exponent(clamped),
            Self::ExponentScaled => exponent(clamped) * scale(),
        };
        if gain.is_nan() { 1.0 } else { gain.clamp(0.0, 1.0) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Falloff {
    pub reference: f64,
    pub maximum: f64,
    pub factor: f64,
}

impl Default for Falloff {
    fn default() -> Self {
        Self { reference: 100.0, maximum: 100_000.0, factor: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EmitterId(pub usize);

#[derive(Clone, Copy, Debug)]
pub struct Emitter {
    pub position: Vector,
    pub velocity: Vector,
    pub falloff: Falloff,
    pub gain: Gain,
    pub pitch: f64,
    pub listener_mask: u32,
    pub bus: BusId,
}

impl Default for Emitter {
    fn default() -> Self {
        let (falloff, gain, bus) = Default::default();
        Self { position: [0.0; 3], velocity: [0.0; 3], falloff, gain, pitch: 1.0, listener_mask: Listener::BIT, bus }
    }
}

/// The one listener that a desktop has.
#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub position: Vector,
    pub velocity: Vector,
    pub look_at: Vector,
    pub up: Vector,
    /// The master gain.
    pub gain: Gain,
    pub model: FalloffModel,
    /// The listener mask that new voices get.
    pub default_mask: u32,
}

impl Default for Listener {
    fn default() -> Self {
        Self {
            position: [0.0; 3],
            velocity: [0.0; 3],
            look_at: [0.0, 0.0, 1.0],
            up: [0.0, 1.0, 0.0],
            gain: Gain::default(),
            model: FalloffModel::None,
            default_mask: Self::BIT,
        }
    }
}

impl Listener {
    /// This listener's bit in a listener mask.
    pub const BIT: u32 = 1;

    /// How loud an emitter is in the left and right ear.
    pub(crate) fn gains(&self, emitter: &Emitter) -> [f64; 2] {
        let offset = self.offset(emitter);
        let gain = emitter.gain.value() * self.model.gain(dot(offset, offset).sqrt(), emitter.falloff);
        let rightness = dot(unit(offset), unit(cross(self.look_at, self.up)));
        [1.0 - rightness, 1.0 + rightness].map(|share| gain * share.clamp(0.0, 1.0).sqrt())
    }

    /// An emitter's pitch, with the Doppler effect.
    pub(crate) fn pitch(&self, emitter: &Emitter) -> f64 {
        let towards_emitter = unit(self.offset(emitter));
        let wave_speed = |velocity| (SPEED_OF_SOUND + dot(velocity, towards_emitter)).max(1.0);
        emitter.pitch * wave_speed(self.velocity) / wave_speed(emitter.velocity)
    }

    fn offset(&self, emitter: &Emitter) -> Vector {
        [0, 1, 2].map(|axis| emitter.position[axis] - self.position[axis])
    }
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Zero for a vector with no direction.
fn unit(vector: Vector) -> Vector {
    let length = dot(vector, vector).sqrt();
    if length.is_normal() { vector.map(|part| part / length) } else { [0.0; 3] }
}
