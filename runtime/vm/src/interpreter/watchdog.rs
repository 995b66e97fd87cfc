//! Safe points: where the collector runs, and where a script that has run too long is stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::stack::Position;
use crate::metronome::{LONGEST_VIGIL, Metronome};
use crate::{Error, Jit, Result, Value, Vm};

/// Safe points between one look at the clock and the next.
const FUEL: i32 = 1500;
/// There are fewer if each could compare strings so long that they would come to more than this.
const MOST_BYTES_COMPARED: usize = 1 << 31;

/// How long an event may run once the host wants to stop.
const GRACE: Duration = Duration::from_secs(1);

const ADVICE: &str = "check that each pass of the loop changes something that brings it nearer to its end";

#[derive(Default)]
pub(crate) struct Watchdog {
    watch: Watch,
    /// The coarse clock, when a built-in last ended.
    tick: u64,
    interrupt: Option<Arc<AtomicBool>>,
}

impl Watchdog {
    #[inline(always)]
    pub(super) fn has_missed_tick(&self) -> bool {
        self.tick != Metronome::now()
    }
}

#[derive(Default)]
enum Watch {
    /// Most events end before the clock is ever read.
    #[default]
    Unstarted,
    Since(Instant),
    /// The loop that never ends is the outermost that is still going round; those inside it may be innocent.
    Searching(Vigil, Option<Position>),
    /// Waiting for that loop to come round again, to stop there.
    Returning(Vigil, Position),
}

/// A short spell of looking at every safe point. It counts them as well as the time, so that a busy computer does not
/// cut it short.
struct Vigil {
    since: Instant,
    seen: u32,
}

impl Vigil {
    const SHORTEST: Duration = Duration::from_millis(50);
    const FEWEST: u32 = 10_000;

    fn new() -> Self {
        Self { since: Instant::now(), seen: 0 }
    }

    fn is_over(&mut self) -> bool {
        self.seen += 1;
        self.since.elapsed() > if self.seen > Self::FEWEST { Self::SHORTEST } else { LONGEST_VIGIL }
    }
}

impl Watch {
    /// Whether to stop at this position. The coarse clock may already know that it `is_late`.
    fn is_due(&mut self, limit: Duration, is_late: bool, position: Position, is_loop: bool) -> bool {
        match self {
            Self::Unstarted | Self::Since(_) if is_late => *self = Self::Searching(Vigil::new(), None),
            Self::Unstarted => *self = Self::Since(Instant::now()),
            Self::Since(start) if start.elapsed() > limit => *self = Self::Searching(Vigil::new(), None),
            Self::Since(_) => {}
            Self::Searching(vigil, outermost) => {
                // Of two loops in one frame, the outer ends later in the code.
                let is_outer = |known: Position| (position.frame, known.pc) < (known.frame, position.pc);
                if is_loop && outermost.is_none_or(is_outer) {
                    *outermost = Some(position);
                }
                if vigil.is_over() {
                    *self = Self::Returning(Vigil::new(), outermost.unwrap_or(position));
                }
            }
            Self::Returning(vigil, outermost) => return outermost.pc == position.pc || vigil.is_over(),
        }
        false
    }

    fn is_vigilant(&self) -> bool {
        matches!(self, Self::Searching(..) | Self::Returning(..))
    }
}

impl Vm {
    /// Starts the time of the running event and frame afresh. A built-in calls it after waiting for the user.
    pub fn restart_watchdog(&mut self) {
        self.restart_event_time();
        self.heap.deadline.frame_started.iter_mut().for_each(|start| *start = Metronome::now());
    }

    /// Does work that runs any number of events, under one limit on the time for all of them.
    pub fn as_one_frame<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.heap.deadline.frame_started;
        if self.stack.suspended.is_empty() {
            self.restart_event_time();
        }
        self.heap.deadline.frame_started = outer.or(Some(Metronome::now()));
        let result = work(self);
        self.heap.deadline.frame_started = outer;
        result
    }

    /// For a frame's own work that can take long with no script running.
    #[inline]
    pub fn check_frame_time(&self) -> Result<()> {
        if self.heap.is_long_overdue() {
            return Err(self.heap.deadline.error("this frame"));
        }
        self.heap.deadline.check_frame()
    }

    #[inline]
    fn restart_event_time(&mut self) {
        self.watchdog.watch = Watch::Unstarted;
        self.heap.deadline.restart();
    }

    /// Gives a flag that another thread or a signal may set, to stop any event that does not finish soon.
    pub fn set_interrupt(&mut self, flag: Option<Arc<AtomicBool>>) {
        self.watchdog.interrupt = flag;
    }

    /// An event begins.
    #[inline]
    pub(super) fn begin_watch(&mut self) {
        self.restart_event_time();
        if self.limits().steps.is_some() {
            (self.heap.fuel, self.heap.fuel_granted) = (0, 0);
        }
    }

    /// Follows a built-in when the coarse clock has moved on. The next safe point might otherwise be many slow or greedy
    /// built-ins away.
    #[cold]
    #[inline(never)]
    pub(super) fn after_tick(&mut self, outcome: Result<Value>) -> Result<Value> {
        self.watchdog.tick = Metronome::now();
        self.heap.call_for_attention();
        if self.heap.is_long_overdue() {
            self.heap.check_time()?;
        }
        self.heap.take_census_if_due(&self.state)?;
        outcome
    }

    /// Attends to the collector and the clock. The dispatch loop has saved its position.
    #[cold]
    #[inline(never)]
    pub(super) fn safe_point(&mut self) -> Result<()> {
        self.heap.pins.truncate(self.stack.pin_floor);
        self.heap.take_census_if_due(&self.state)?;
        self.heap.attend(self.stack.live_values())?;
        let position = self.stack.current;
        let steps_left = self.check_progress(position)?;
        let is_soon = self.attend_to_tier() || self.settings.jit == Jit::Eager;
        let is_watching = self.heap.collector.is_stressed || self.watchdog.watch.is_vigilant();
        // An uneven interval keeps safe points from always falling on one place in a loop.
        self.stack.beat = self.stack.beat.wrapping_mul(5).wrapping_add(1);
        let is_profiling = self.sample(|vm| vm.function_at(position));
        let interval = if is_profiling { i32::from(self.stack.beat / 8) } else { FUEL + i32::from(self.stack.beat) };
        let comparisons = (MOST_BYTES_COMPARED / self.heap.budget.longest_string.max(1)) as u64;
        let fuel = if is_soon || is_watching { 0 } else { (interval as u64).min(steps_left).min(comparisons) as i32 };
        self.heap.call_for_attention();
        (self.heap.fuel, self.heap.fuel_granted) = (fuel, self.heap.fuel_granted + i64::from(fuel));
        Ok(())
    }

    /// Stops an event that has gone on too long, or says how many more steps it may take.
    fn check_progress(&mut self, position: Position) -> Result<u64> {
        // SAFETY: the saved position is at an instruction.
        let is_loop = unsafe { (*position.pc).is_loop() };
        let subject = if is_loop { "this loop" } else { "this code" };
        let is_late = self.heap.deadline.overrun().is_some();
        if self.watchdog.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            if self.watchdog.watch.is_due(GRACE, is_late, position, is_loop) {
                return Err(Error::fatal(format!("{subject} was still running when the game was told to end")));
            }
        } else if self.limits().time.is_some_and(|limit| self.watchdog.watch.is_due(limit, is_late, position, is_loop))
        {
            return Err(self.heap.deadline.error(subject).help(ADVICE));
        }
        if !self.watchdog.watch.is_vigilant() {
            self.heap.deadline.check_frame()?;
        }
        let Some(limit) = self.limits().steps else { return Ok(u64::MAX) };
        let taken = (self.heap.fuel_granted - i64::from(self.heap.fuel)) as u64;
        limit.checked_sub(taken).ok_or_else(|| {
            Error::fatal(format!("{subject} was still running after {limit} steps, so it was stopped")).help(ADVICE)
        })
    }
}
