//! A clock that is cheap enough to read after every built-in.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Duration;

/// Only this many ticks of one wait are counted. Some must be, or an endless loop that mostly waits would never be stopped.
const COUNTED_TICKS_OF_A_WAIT: u32 = 5;

/// Counts the time that limits are measured in. It may fall behind real time, but never runs ahead of it.
///
/// It stands still while the process is suspended, since nothing then makes it tick.
#[derive(Debug, Default)]
pub struct CoarseClock {
    ticks: AtomicU64,
    /// Zero, or during a wait, one more than the ticks that have been counted of it.
    wait: AtomicU32,
}

impl CoarseClock {
    pub const PERIOD: Duration = Duration::from_millis(20);

    pub fn tick(&self) {
        let count = |wait| (1..=COUNTED_TICKS_OF_A_WAIT).contains(&wait).then_some(wait + 1);
        if matches!(self.wait.try_update(Relaxed, Relaxed, count), Ok(_) | Err(0)) {
            self.ticks.fetch_add(1, Relaxed);
        }
    }

    /// Waits for something outside the game, such as the graphics driver. However long that takes, at most a tenth of a
    /// second of it counts towards the time limit. `wait` must run no script.
    #[inline]
    pub fn while_waiting<R>(&self, wait: impl FnOnce() -> R) -> R {
        struct Waiting<'a>(&'a AtomicU32);

        impl Drop for Waiting<'_> {
            fn drop(&mut self) {
                self.0.store(0, Relaxed);
            }
        }

        self.wait.store(1, Relaxed);
        let _waiting = Waiting(&self.wait);
        wait()
    }

    #[inline(always)]
    pub(crate) fn now(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    /// A number of ticks that cannot go by in less than this time.
    pub(crate) const fn ticks_covering(time: Duration) -> u64 {
        let ticks = time.as_nanos().div_ceil(Self::PERIOD.as_nanos());
        if ticks < (u64::MAX / 2) as u128 { ticks as u64 + 1 } else { u64::MAX / 2 }
    }
}
