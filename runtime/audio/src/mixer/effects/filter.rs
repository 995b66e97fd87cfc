//! Second-order filters, in the state-variable form, which stays stable while a game sweeps its frequency.

use std::f64::consts::PI;

use super::Processor;

/// The highest frequency that a filter can be set to, as a share of the sample rate.
const HIGHEST: f64 = 0.49;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    LowPass,
    HighPass,
    Peak,
    LowShelf,
    HighShelf,
}

pub(super) struct Filter {
    shape: Shape,
    /// The gain of each of the two integrators.
    speed: f64,
    damping: f64,
    /// How much of the high, band and low outputs make up the result.
    mix: [f64; 3],
    integrators: [f64; 2],
}

impl Filter {
    pub fn new(shape: Shape) -> Self {
        Self { shape, speed: 0.0, damping: 0.0, mix: [0.0; 3], integrators: [0.0; 2] }
    }
}

impl Processor for Filter {
    fn configure(&mut self, [frequency, quality, gain, ..]: [f64; 6], sample_rate: f64) {
        let (speed, damping) = ((PI * (frequency / sample_rate).min(HIGHEST)).tan(), 1.0 / quality);
        let root = gain.sqrt();
        (self.speed, self.damping, self.mix) = match self.shape {
            Shape::LowPass => (speed, damping, [0.0, 0.0, 1.0]),
            Shape::HighPass => (speed, damping, [1.0, 0.0, 0.0]),
            Shape::Peak => (speed, damping / root, [1.0, damping * root, 1.0]),
            Shape::LowShelf => (speed / root.sqrt(), damping, [1.0, damping * root, gain]),
            Shape::HighShelf => (speed * root.sqrt(), damping, [gain, damping * root, 1.0]),
        };
    }

    fn process(&mut self, sample: f64) -> f64 {
        let Self { speed, damping, mix, integrators: [first, second], .. } = *self;
        let high = (sample - (damping + speed) * first - second) / (1.0 + speed * (speed + damping));
        let band = speed * high + first;
        let low = speed * band + second;
        self.integrators = [band + speed * high, low + speed * band];
        mix[0] * high + mix[1] * band + mix[2] * low
    }
}
