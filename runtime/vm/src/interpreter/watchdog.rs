//! Safe points: where the collector runs, and where a script that has run too long is stopped.

use std::time::{Duration, Instant};

use super::stack::Position;
use crate::{Error, Jit, Result, Vm};

/// Safe points between one look at the clock and the next.
const FUEL: i32 = 1500;

#[derive(Default)]
pub(crate) enum Watchdog {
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
pub(crate) struct Vigil {
    since: Instant,
    seen: u32,
}

impl Vigil {
    const SHORTEST: Duration = Duration::from_millis(50);
    const LONGEST: Duration = Duration::from_secs(1);
    const FEWEST: u32 = 10_000;

    fn new() -> Self {
        Self { since: Instant::now(), seen: 0 }
    }

    fn is_over(&mut self) -> bool {
        self.seen += 1;
        self.since.elapsed() > if self.seen > Self::FEWEST { Self::SHORTEST } else { Self::LONGEST }
    }
}

impl Watchdog {
    #[inline]
    pub(super) fn restart(&mut self) {
        *self = Self::Unstarted;
    }

    /// Whether to stop at this position.
    fn is_due(&mut self, limit: Duration, position: Position, is_loop: bool) -> bool {
        match self {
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
    /// Starts the running event's time afresh. A built-in calls it after waiting for the user.
    pub fn restart_watchdog(&mut self) {
        self.watchdog.restart();
    }

    /// Attends to the collector and the clock. The dispatch loop has saved its position.
    #[cold]
    #[inline(never)]
    pub(super) fn safe_point(&mut self) -> Result<()> {
        self.heap.pins.truncate(self.stack.pin_floor);
        self.heap.attend(self.stack.live_values())?;
        let position = self.stack.current;
        // SAFETY: the saved position is at an instruction.
        let is_loop = unsafe { (*position.pc).is_loop() };
        if let Some(limit) = self.limits().time
            && self.watchdog.is_due(limit, position, is_loop)
        {
            let (subject, seconds) = (if is_loop { "this loop" } else { "this code" }, limit.as_secs_f64());
            return Err(Error::fatal(format!(
                "{subject} was still running after {seconds} seconds, so it was stopped"
            ))
            .help("check that each pass of the loop changes something that brings it nearer to its end"));
        }
        let is_soon = self.attend_to_tier() || self.settings.jit == Jit::Eager;
        let is_watching = self.heap.collector.is_stressed || self.watchdog.is_vigilant();
        // An uneven interval keeps safe points from always falling on one place in a loop.
        self.stack.beat = self.stack.beat.wrapping_mul(5).wrapping_add(1);
        let is_profiling = self.sample(|vm| vm.function_at(position));
        let interval = if is_profiling { i32::from(self.stack.beat / 8) } else { FUEL + i32::from(self.stack.beat) };
        self.heap.fuel = if is_soon || is_watching { 0 } else { interval };
        Ok(())
    }
}
