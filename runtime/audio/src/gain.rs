//! A volume that can fade.

use crate::FrameTime;

/// Far beyond any useful gain, and small enough that products of gains stay finite.
const LOUDEST: f64 = 1e6;

#[derive(Clone, Copy, Debug)]
pub struct Gain {
    value: f64,
    target: f64,
    seconds_left: f64,
    /// The fade began in this frame.
    is_new: bool,
}

impl Default for Gain {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl Gain {
    /// A negative gain, or one that is not a number, is silence.
    pub fn new(value: f64) -> Self {
        let value = if value > 0.0 { value.min(LOUDEST) } else { 0.0 };
        Self { value, target: value, seconds_left: 0.0, is_new: true }
    }

    pub fn value(self) -> f64 {
        self.value
    }

    /// Moves in a straight line from the present value, or at once if given no time.
    pub fn fade_to(&mut self, target: f64, seconds: f64) {
        let arrived = Self::new(target);
        *self = if seconds > 0.0 { Self { value: self.value, seconds_left: seconds, ..arrived } } else { arrived };
    }

    pub(crate) fn advance(&mut self, time: FrameTime) {
        let seconds = time.seconds(std::mem::take(&mut self.is_new));
        if seconds + crate::TIME_EPSILON >= self.seconds_left {
            *self = Self::new(self.target);
        } else {
            self.value += (self.target - self.value) * seconds / self.seconds_left;
            self.seconds_left -= seconds;
        }
    }
}
