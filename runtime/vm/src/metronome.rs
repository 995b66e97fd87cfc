//! A coarse clock that costs one load to read, so that it can be read after every built-in.
//!
//! One thread advances it for the whole process, while any VM exists. It may fall behind, but never runs ahead.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

const PERIOD: Duration = Duration::from_millis(20);

/// Once an event is out of time, the watchdog looks for the loop to blame in two spells, each at most this long.
pub(crate) const LONGEST_VIGIL: Duration = Duration::from_secs(1);

/// A frame may take as long as this many of its slowest allowed events.
const EVENTS_IN_A_FRAME: u32 = 6;

static TICKS: AtomicU64 = AtomicU64::new(0);
static AUDIENCE: Mutex<Audience> = Mutex::new(Audience { listeners: 0, is_running: false });

struct Audience {
    listeners: usize,
    is_running: bool,
}

/// Keeps the clock going.
pub(crate) struct Metronome(());

impl Metronome {
    pub(crate) fn start() -> Self {
        let mut audience = audience();
        audience.listeners += 1;
        if !audience.is_running {
            // Without the thread, limits are still checked at safe points.
            audience.is_running = thread::Builder::new().name("gimlet-metronome".into()).spawn(run).is_ok();
        }
        Self(())
    }

    #[inline(always)]
    pub(crate) fn now() -> u64 {
        TICKS.load(Ordering::Relaxed)
    }

    /// A number of ticks that cannot go by in less than this time.
    const fn ticks_covering(time: Duration) -> u64 {
        let ticks = time.as_nanos().div_ceil(PERIOD.as_nanos());
        if ticks < (u64::MAX / 2) as u128 { ticks as u64 + 1 } else { u64::MAX / 2 }
    }
}

impl Drop for Metronome {
    fn drop(&mut self) {
        audience().listeners -= 1;
    }
}

fn audience() -> MutexGuard<'static, Audience> {
    AUDIENCE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run() {
    loop {
        thread::sleep(PERIOD);
        TICKS.fetch_add(1, Ordering::Relaxed);
        let mut audience = audience();
        if audience.listeners == 0 {
            audience.is_running = false;
            return;
        }
    }
}

/// When the running event's time is up, and its frame's, by the coarse clock.
pub(crate) struct Deadline {
    limit: Duration,
    ticks: u64,
    started: u64,
    /// There is none between frames.
    pub(crate) frame_started: Option<u64>,
    _metronome: Metronome,
}

impl Deadline {
    pub(crate) fn new(limit: Option<Duration>) -> Self {
        let limit = limit.unwrap_or(Duration::MAX);
        Self {
            limit,
            ticks: Metronome::ticks_covering(limit),
            started: Metronome::now(),
            frame_started: None,
            _metronome: Metronome::start(),
        }
    }

    #[inline]
    pub(crate) fn restart(&mut self) {
        self.started = Metronome::now();
    }

    /// How many ticks ago the time ran out, if it has.
    #[inline]
    pub(crate) fn overrun(&self) -> Option<u64> {
        (Metronome::now() - self.started).checked_sub(self.ticks)
    }

    #[inline]
    pub(crate) fn is_long_overdue(&self) -> bool {
        self.overrun() > Some(const { Metronome::ticks_covering(LONGEST_VIGIL.saturating_mul(2)) })
    }

    /// Each event may be quick, and there may still be so many that the frame would take hours.
    #[inline]
    pub(crate) fn check_frame(&self) -> crate::Result<()> {
        let longest = self.ticks.saturating_mul(EVENTS_IN_A_FRAME.into());
        if self.frame_started.is_some_and(|start| Metronome::now() - start >= longest) {
            return Err(self.frame_error());
        }
        Ok(())
    }

    #[cold]
    fn frame_error(&self) -> crate::Error {
        overdue("this frame", self.limit.saturating_mul(EVENTS_IN_A_FRAME))
            .help("look for code that creates instances without end, or for thousands of them that overlap")
    }

    #[cold]
    pub(crate) fn error(&self, subject: &str) -> crate::Error {
        overdue(subject, self.limit)
    }
}

fn overdue(subject: &str, limit: Duration) -> crate::Error {
    let seconds = limit.as_secs_f64();
    crate::Error::fatal(format!("{subject} was still running after {seconds} seconds, so it was stopped"))
}
