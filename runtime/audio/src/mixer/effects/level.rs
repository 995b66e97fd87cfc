//! Effects that change how loud each sample is.

use std::f64::consts::TAU;

use super::{Processor, Side, blend};

/// How much of the way to a new gain each sample goes, so that the change does not click.
const GLIDE: f64 = 0.01;

#[derive(Default)]
pub(super) struct Gain {
    target: f64,
    reached: Option<f64>,
}

impl Processor for Gain {
    fn configure(&mut self, [gain, ..]: [f64; 6], _: f64) {
        self.target = gain;
    }

    fn process(&mut self, sample: f64) -> f64 {
        sample * *self.reached.insert(blend(self.reached.unwrap_or(self.target), self.target, GLIDE))
    }
}

#[derive(Default)]
pub(super) struct Bitcrusher {
    gain: f64,
    hold_for: u32,
    levels: f64,
    mix: f64,
    held: f64,
    age: u32,
}

impl Processor for Bitcrusher {
    fn configure(&mut self, [gain, factor, bits, mix, ..]: [f64; 6], _: f64) {
        *self = Self { gain, hold_for: factor as u32, levels: (bits.floor() - 1.0).exp2(), mix, ..*self };
    }

    fn process(&mut self, sample: f64) -> f64 {
        if self.age == 0 {
            self.held = ((sample * self.gain).clamp(-1.0, 1.0) * self.levels).round() / self.levels;
        }
        self.age = (self.age + 1) % self.hold_for.max(1);
        blend(sample, self.held, self.mix)
    }
}

pub(super) struct Tremolo {
    side: Side,
    values: [f64; 6],
    /// In cycles.
    step: f64,
    phase: f64,
}

impl Tremolo {
    pub fn new(side: Side) -> Self {
        Self { side, values: [0.0; 6], step: 0.0, phase: 0.0 }
    }
}

impl Processor for Tremolo {
    fn configure(&mut self, values @ [rate, ..]: [f64; 6], sample_rate: f64) {
        (self.values, self.step) = (values, rate / sample_rate);
    }

    fn process(&mut self, sample: f64) -> f64 {
        let [_, intensity, offset, shape, ..] = self.values;
        let phase = if self.side == Side::Right { (self.phase + offset).fract() } else { self.phase };
        self.phase = (self.phase + self.step).fract();
        // In the order of `AudioLFOType`: inverse sawtooth, sawtooth, sine, square, triangle.
        let wave = match shape as u8 {
            0 => 1.0 - phase,
            1 => phase,
            2 => 0.5 + 0.5 * (TAU * phase).sin(),
            3 => f64::from(phase >= 0.5),
            _ => 1.0 - (2.0 * phase - 1.0).abs(),
        };
        blend(sample, sample * wave, intensity)
    }
}

#[derive(Default)]
pub(super) struct Compressor {
    gains: [f64; 2],
    threshold: f64,
    ratio: f64,
    /// How much of the way the envelope follows a rising and a falling level in one sample.
    speeds: [f64; 2],
    envelope: f64,
}

impl Processor for Compressor {
    fn configure(&mut self, [before, threshold, ratio, attack, release, after]: [f64; 6], sample_rate: f64) {
        let speeds = [attack, release].map(|seconds| 1.0 - (-1.0 / (seconds * sample_rate)).exp());
        *self = Self { gains: [before, after], threshold, ratio, speeds, ..*self };
    }

    fn process(&mut self, sample: f64) -> f64 {
        let sample = sample * self.gains[0];
        self.envelope = blend(self.envelope, sample.abs(), self.speeds[usize::from(sample.abs() < self.envelope)]);
        let excess = (self.envelope / self.threshold).max(1.0);
        sample * excess.powf(1.0 / self.ratio - 1.0) * self.gains[1]
    }
}
