//! A game's sound, as samples that the host pulls.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Error, Game, Result};

const SAMPLE_RATES: RangeInclusive<u32> = 8_000..=384_000;

/// Mixes what a game is playing, from [`Game::mixer`]. It is `Send`, so that it can live on the host's audio thread.
///
/// Each step tells it which sounds should be playing, and it plays them on for as long as samples are pulled, so a late
/// frame causes no gap. It falls silent when the game ends or is dropped. Nothing flows back: the game runs the same with
/// and without it.
pub struct Mixer(gimlet_audio::Mixer);

impl Mixer {
    /// Overwrites `samples` with the next of the game's sound: left and right in turn, each from -1 to 1. If their number
    /// is odd, the last is 0.
    ///
    /// It never waits for the game's thread. It may allocate, and it decodes long sounds as they play.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.0.fill(samples);
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mixer").finish_non_exhaustive()
    }
}

/// The sound.
impl Game {
    /// Makes the game audible from its next step, at a rate from 8,000 to 384,000 stereo frames a second.
    ///
    /// A game has one mixer at a time. When the host changes its sound device it asks for another, which takes up the
    /// sounds where they are, and the earlier one falls silent.
    pub fn mixer(&mut self, sample_rate: u32) -> Result<Mixer> {
        if !SAMPLE_RATES.contains(&sample_rate) {
            let (lowest, highest) = SAMPLE_RATES.into_inner();
            let problem = format!("expected a sample rate from {lowest} to {highest}, but found {sample_rate}");
            return Err(Error::usage(problem));
        }
        self.with_session(|session| {
            let audio = session.devices().audio;
            audio.sync_positions();
            Mixer(audio.connect(sample_rate))
        })
    }
}
