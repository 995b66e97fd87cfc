//! Trigonometry. A direction is in degrees, anticlockwise from the right, in a room where y points down.

use gimlet_vm::{Context, EffectClass, Error, FromValue, ParameterType, Result, Value, builtin};

gimlet_vm::topic!("Angles and distance");

/// An offset this near a whole number becomes it, so that moving along an axis never drifts across it.
const SNAP: f64 = 0.0001;

/// A sine or a cosine: from -1 to 1, give or take the epsilon.
struct Ratio(f64);

impl FromValue<'_> for Ratio {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::ReadsState;

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let number = value.to_real()?;
        if number.abs() > 1.0 + vm.settings.epsilon {
            return Err(Error::expected("a number from -1 to 1", value));
        }
        Ok(Self(number.clamp(-1.0, 1.0)))
    }
}

/// The sine of an angle in radians.
#[builtin]
fn sin(radians: f64) -> f64 {
    libm::sin(radians)
}

/// The cosine of an angle in radians.
#[builtin]
fn cos(radians: f64) -> f64 {
    libm::cos(radians)
}

/// The tangent of an angle in radians.
#[builtin]
fn tan(radians: f64) -> f64 {
    libm::tan(radians)
}

/// The sine of an angle in degrees.
#[builtin]
fn dsin(degrees: f64) -> f64 {
    libm::sin(degrees.to_radians())
}

/// The cosine of an angle in degrees.
#[builtin]
fn dcos(degrees: f64) -> f64 {
    libm::cos(degrees.to_radians())
}

/// The tangent of an angle in degrees.
#[builtin]
fn dtan(degrees: f64) -> f64 {
    libm::tan(degrees.to_radians())
}

/// The angle in radians that has a sine.
#[builtin]
fn arcsin(sine: Ratio) -> f64 {
    libm::asin(sine.0)
}

/// The angle in radians that has a cosine.
#[builtin]
fn arccos(cosine: Ratio) -> f64 {
    libm::acos(cosine.0)
}

/// The angle in radians that has a tangent.
#[builtin]
fn arctan(tangent: f64) -> f64 {
    libm::atan(tangent)
}

/// The angle of a vector in radians, from -pi to pi.
#[builtin]
fn arctan2(y: f64, x: f64) -> f64 {
    libm::atan2(y, x)
}

/// The angle in degrees that has a sine.
#[builtin]
fn darcsin(sine: Ratio) -> f64 {
    arcsin(sine).to_degrees()
}

/// The angle in degrees that has a cosine.
#[builtin]
fn darccos(cosine: Ratio) -> f64 {
    arccos(cosine).to_degrees()
}

/// The angle in degrees that has a tangent.
#[builtin]
fn darctan(tangent: f64) -> f64 {
    libm::atan(tangent).to_degrees()
}

/// The angle of a vector in degrees, from -180 to 180.
#[builtin]
fn darctan2(y: f64, x: f64) -> f64 {
    libm::atan2(y, x).to_degrees()
}

/// Degrees as radians.
#[builtin]
fn degtorad(degrees: f64) -> f64 {
    degrees.to_radians()
}

/// Radians as degrees.
#[builtin]
fn radtodeg(radians: f64) -> f64 {
    radians.to_degrees()
}

/// The shortest turn between two directions, from -180 up to 180.
#[builtin]
fn angle_difference(to: f64, from: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// The direction from one point to another, from 0 up to 360.
#[builtin]
fn point_direction(x1: f64, y1: f64, x2: f64, y2: f64) -> f64 {
    let degrees = darctan2(y1 - y2, x2 - x1);
    if degrees < 0.0 { (degrees + 360.0) % 360.0 } else { degrees }
}

/// How far right a move of this length and direction goes.
#[builtin]
fn lengthdir_x(length: f64, direction: f64) -> f64 {
    snapped(length * dcos(direction))
}

/// How far down a move of this length and direction goes.
#[builtin]
fn lengthdir_y(length: f64, direction: f64) -> f64 {
    snapped(-length * dsin(direction))
}

fn snapped(offset: f64) -> f64 {
    // A cast is one instruction, where `round` may be a call.
    let whole = (offset + 0.5f64.copysign(offset)) as i64 as f64;
    if (offset - whole).abs() < SNAP { whole } else { offset }
}
