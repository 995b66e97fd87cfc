//! Converting to the library's units, and the ranges within which its 32-bit arithmetic stays finite.

use box2d_rs::b2_math::B2vec2;

use crate::{Error, Point, Result};

/// The largest coordinate in metres, and the largest velocity, angle, density or coefficient.
pub(crate) const LARGE: f32 = 1e6;
/// The largest force, impulse, torque or mass.
pub(crate) const HUGE: f32 = 1e12;
/// An amount below this counts as 0, so that dividing by it cannot overflow.
const TINY: f32 = 1e-6;

/// Metres a pixel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale(f32);

impl Scale {
    pub fn new(metres_per_pixel: f32) -> Result<Self> {
        (TINY..=1e3).contains(&metres_per_pixel).then_some(Self(metres_per_pixel)).ok_or(Error::Scale(metres_per_pixel))
    }

    pub fn length(self, pixels: f32) -> f32 {
        within(pixels * self.0, LARGE)
    }

    pub fn metres(self, [x, y]: Point) -> B2vec2 {
        B2vec2::new(self.length(x), self.length(y))
    }

    pub fn pixels(self, metres: B2vec2) -> Point {
        [metres.x / self.0, metres.y / self.0]
    }
}

/// The nearest number that is at most `limit` either side of 0. NaN gives 0.
pub(crate) fn within(number: f32, limit: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-limit, limit) }
}

pub(crate) fn vector([x, y]: Point, limit: f32) -> B2vec2 {
    B2vec2::new(within(x, limit), within(y, limit))
}

/// Something that cannot be negative.
pub(crate) fn amount(number: f32, limit: f32) -> f32 {
    if number >= TINY { number.min(limit) } else { 0.0 }
}

pub(crate) fn radians(degrees: f32) -> f32 {
    within(degrees.to_radians(), LARGE)
}
