//! The VM's sense of time, all of which comes from the [`TimeSource`] that its host gives it.

mod coarse;
mod deadline;
mod system;

use std::cell::Cell;
use std::sync::{Arc, Weak};
use std::time::Duration;

pub use coarse::CoarseClock;
pub(crate) use deadline::{Deadline, LONGEST_OBSERVATION};
pub use system::SystemTime;

/// Real time, for limits, the profiler and the collector's statistics. The time that a game sees is a separate matter.
pub trait TimeSource {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// Arranges for [`CoarseClock::tick`] to be called every [`CoarseClock::PERIOD`] while scripts run, and says whether
    /// it will be. Otherwise the VM advances the clock itself from [`now`](Self::now), at safe points. That costs more,
    /// and is later in noticing a run of slow built-ins.
    fn start_ticking(&self, _clock: Weak<CoarseClock>) -> bool {
        false
    }
}

/// A longer gap between two polls counts as this long. Most likely the process was suspended.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// A time source, and the coarse clock that it drives.
pub(crate) struct Timer {
    source: Box<dyn TimeSource>,
    pub(crate) clock: Arc<CoarseClock>,
    /// When the clock last ticked, if the source cannot make it tick.
    polled_at: Option<Cell<Duration>>,
}

impl Timer {
    pub(crate) fn new(source: Box<dyn TimeSource>) -> Self {
        let clock = Arc::<CoarseClock>::default();
        let polled_at = (!source.start_ticking(Arc::downgrade(&clock))).then(|| Cell::new(source.now()));
        Self { source, clock, polled_at }
    }

    pub(crate) fn now(&self) -> Duration {
        self.source.now()
    }

    /// Brings the coarse clock up to date, unless the source does that.
    #[inline]
    pub(crate) fn poll(&self) {
        if let Some(polled_at) = &self.polled_at {
            self.catch_up(polled_at);
        }
    }

    #[inline(never)]
    fn catch_up(&self, polled_at: &Cell<Duration>) {
        let now = self.now();
        let mut ticked_at = polled_at.get().max(now.saturating_sub(LONGEST_GAP));
        while ticked_at + CoarseClock::PERIOD <= now {
            ticked_at += CoarseClock::PERIOD;
            self.clock.tick();
        }
        polled_at.set(ticked_at);
    }
}
