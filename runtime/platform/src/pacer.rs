//! Keeps frames to the game's speed.

use std::time::{Duration, Instant};

/// A late game runs without sleeping until it has caught up. Later than this, it gives the lost time up instead.
const MAX_LAG: Duration = Duration::from_millis(50);
/// However slow a game's speed, its window has to answer this often.
const LONGEST_FRAME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Pacer {
    /// When the present frame was due to start.
    due: Option<Instant>,
}

impl Pacer {
    /// Each frame is due one length after the last was due, not after it ran, so oversleeping does not add up.
    pub fn wait(&mut self, frame: Duration) {
        let now = Instant::now();
        let due = self.due.unwrap_or(now) + frame.min(LONGEST_FRAME);
        self.due = Some(if now.duration_since(due) > MAX_LAG { now } else { due });
        std::thread::sleep(due.duration_since(now));
    }
}
