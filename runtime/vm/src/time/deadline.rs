//! When the running event's time is up, and its frame's.

use std::sync::Arc;
use std::time::Duration;

use super::CoarseClock;
use crate::{Error, Result};

/// Once an event is out of time, the watchdog observes it twice to find the loop to blame, each time for at most this long.
pub(crate) const LONGEST_OBSERVATION: Duration = Duration::from_secs(1);

/// A frame may take as long as this many of its slowest allowed events.
const EVENTS_IN_A_FRAME: u32 = 6;

pub(crate) struct Deadline {
    clock: Arc<CoarseClock>,
    limit: Duration,
    /// The limit, in ticks of the clock.
    ticks: u64,
    started: u64,
    /// There is none between frames.
    pub(crate) frame_started: Option<u64>,
}

impl Deadline {
    pub(crate) fn new(clock: Arc<CoarseClock>, limit: Option<Duration>) -> Self {
        let limit = limit.unwrap_or(Duration::MAX);
        Self { limit, ticks: CoarseClock::ticks_covering(limit), started: clock.now(), frame_started: None, clock }
    }

    #[inline]
    pub(crate) fn restart(&mut self) {
        self.started = self.clock.now();
    }

    /// How many ticks ago the time ran out, if it has.
    #[inline]
    pub(crate) fn overrun(&self) -> Option<u64> {
        (self.clock.now() - self.started).checked_sub(self.ticks)
    }

    /// Whether the time ran out so long ago that the watchdog must have met no safe point since.
    #[inline]
    pub(crate) fn is_long_overdue(&self) -> bool {
        self.overrun() > Some(const { CoarseClock::ticks_covering(LONGEST_OBSERVATION.saturating_mul(2)) })
    }

    /// Each event may be quick, and there may still be so many that the frame would take hours.
    #[inline]
    pub(crate) fn check_frame(&self) -> Result<()> {
        let longest = self.ticks.saturating_mul(EVENTS_IN_A_FRAME.into());
        if self.frame_started.is_some_and(|start| self.clock.now() - start >= longest) {
            return Err(self.frame_error());
        }
        Ok(())
    }

    #[cold]
    fn frame_error(&self) -> Error {
        overdue("this frame", self.limit.saturating_mul(EVENTS_IN_A_FRAME))
            .help("look for code that creates instances without end, or for thousands of them that overlap")
    }

    #[cold]
    pub(crate) fn error(&self, subject: &str) -> Error {
        overdue(subject, self.limit)
    }
}

fn overdue(subject: &str, limit: Duration) -> Error {
    let seconds = limit.as_secs_f64();
    Error::fatal(format!("{subject} was still running after {seconds} seconds, so it was stopped"))
}
