//! Effects that repeat what came before.

use std::collections::VecDeque;

use super::{Processor, Side, blend};

/// Gives samples back a fixed number of samples later.
#[derive(Default)]
struct Line(VecDeque<f32>);

impl Line {
    fn set_length(&mut self, seconds: f64, sample_rate: f64) {
        self.0.resize(((seconds * sample_rate).round() as usize).max(1), 0.0);
    }

    /// Takes out the oldest sample, and puts in one that may depend on it.
    fn cycle(&mut self, next: impl FnOnce(f64) -> f64) -> f64 {
        let oldest = self.0.pop_back().map_or(0.0, f64::from);
        self.0.push_front(next(oldest) as f32);
        oldest
    }
}

#[derive(Default)]
pub(super) struct Delay {
    line: Line,
    feedback: f64,
    mix: f64,
}

impl Processor for Delay {
    fn configure(&mut self, [seconds, feedback, mix, ..]: [f64; 6], sample_rate: f64) {
        self.line.set_length(seconds, sample_rate);
        (self.feedback, self.mix) = (feedback, mix);
    }

    fn process(&mut self, sample: f64) -> f64 {
        blend(sample, self.line.cycle(|echo| sample + echo * self.feedback), self.mix)
    }
}

/// Schroeder's design: parallel damped comb filters, whose sum is then diffused by all-pass filters.
pub(super) struct Reverb {
    /// Each with the state of its low-pass filter.
    echoes: [(Line, f64); 6],
    diffusers: [Line; 3],
    feedback: f64,
    damping: f64,
    mix: f64,
}

impl Reverb {
    /// In milliseconds. No two are in a simple ratio, so that their echoes do not coincide.
    const ECHOES: [f64; 6] = [25.3, 27.1, 29.3, 31.7, 33.7, 36.7];
    const DIFFUSERS: [f64; 3] = [12.7, 7.9, 5.1];
    /// How many milliseconds longer everything is on the right, which gives the room its width.
    const SPREAD: f64 = 0.53;
    const DIFFUSION: f64 = 0.5;
    /// How much of an echo comes round again, in the smallest and the largest room.
    const FEEDBACK: [f64; 2] = [0.65, 0.97];
    const MOST_DAMPING: f64 = 0.6;
    const INPUT_GAIN: f64 = 0.2;

    pub fn new(side: Side, sample_rate: f64) -> Self {
        let line = |milliseconds: f64| {
            let mut line = Line::default();
            line.set_length((milliseconds + f64::from(side == Side::Right) * Self::SPREAD) / 1000.0, sample_rate);
            line
        };
        let echoes = Self::ECHOES.map(|milliseconds| (line(milliseconds), 0.0));
        Self { echoes, diffusers: Self::DIFFUSERS.map(line), feedback: 0.0, damping: 0.0, mix: 0.0 }
    }
}

impl Processor for Reverb {
    fn configure(&mut self, [size, damp, mix, ..]: [f64; 6], _: f64) {
        self.feedback = blend(Self::FEEDBACK[0], Self::FEEDBACK[1], size);
        (self.damping, self.mix) = (damp * Self::MOST_DAMPING, mix);
    }

    fn process(&mut self, sample: f64) -> f64 {
        let mut wet = 0.0;
        for (line, dulled) in &mut self.echoes {
            wet += line.cycle(|echo| {
                *dulled = blend(echo, *dulled, self.damping);
                sample * Self::INPUT_GAIN + *dulled * self.feedback
            });
        }
        for line in &mut self.diffusers {
            let stored = |delayed| wet + delayed * Self::DIFFUSION;
            let delayed = line.cycle(stored);
            wet = delayed - stored(delayed) * Self::DIFFUSION;
        }
        blend(sample, wet, self.mix)
    }
}
