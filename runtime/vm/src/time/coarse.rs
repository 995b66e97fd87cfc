//! A clock that is cheap enough to read after every built-in.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::time::Duration;

/// Only this many ticks of one wait are counted. Some must be, or an endless loop that mostly waits would never be stopped.
const COUNTED_TICKS_OF_A_WAIT: u32 = 5;

/// One in this many ticks counts while a file is being saved.
const TICKS_OF_SAVING_FOR_ONE: u32 = 4;

/// Counts the time that limits are measured in. It may fall behind real time, but never runs ahead of it.
///
/// It stands still while the process is suspended, since nothing then makes it tick.
#[derive(Debug, Default)]
pub struct CoarseClock {
    ticks: AtomicU64,
    /// Zero, or during a wait, one more than the ticks that have been counted of it.
    wait: AtomicU32,
    is_saving: AtomicBool,
    ticks_of_saving: AtomicU32,
}

impl CoarseClock {
    pub const PERIOD: Duration = Duration::from_millis(20);

    pub fn tick(&self) {
        if self.is_saving.load(Relaxed)
            && !self.ticks_of_saving.fetch_add(1, Relaxed).is_multiple_of(TICKS_OF_SAVING_FOR_ONE)
        {
            return;
        }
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

    /// Saves a file, of whose time a quarter counts towards the time limit. A game may replace thousands of files in one
    /// event, each of which waits briefly for the disk, and must not be stopped halfway. `save` must run no script.
    pub fn while_saving<R>(&self, save: impl FnOnce() -> R) -> R {
        struct Saving<'a>(&'a AtomicBool);

        impl Drop for Saving<'_> {
            fn drop(&mut self) {
                self.0.store(false, Relaxed);
            }
        }

        self.is_saving.store(true, Relaxed);
        let _saving = Saving(&self.is_saving);
        save()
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
