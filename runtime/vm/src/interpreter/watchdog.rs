//! Safe points: where the collector runs, and where a script that has run too long is stopped.

use std::time::{Duration, Instant};

use super::stack::Position;
use crate::{Error, Result, Vm};

/// Safe points between one look at the clock and the next.
const FUEL: i32 = 2000;
/// Once time is up, loops are watched for this long to find the outermost, and as long again to get back to it.
const SEARCH: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) enum Watchdog {
    /// Most events end before the clock is ever read.
    #[default]
    Unstarted,
    Since(Instant),
    /// The loop that never ends is the outermost that is still going round; those inside it may be innocent.
    Searching {
        since: Instant,
        outermost: Option<Position>,
    },
}

impl Watchdog {
    #[inline]
    pub(super) fn restart(&mut self) {
        *self = Self::Unstarted;
    }

    /// Whether to stop at this position.
    fn is_due(&mut self, limit: Duration, position: Position, is_loop: bool) -> bool {
        let now = Instant::now();
        match self {
            Self::Unstarted => *self = Self::Since(now),
            Self::Since(start) if now - *start > limit => *self = Self::Searching { since: now, outermost: None },
            Self::Since(_) => {}
            Self::Searching { since, outermost } if now - *since < SEARCH => {
                // Of two loops in one frame, the outer ends later in the code.
                let is_outer = |known: Position| (position.frame, known.pc) < (known.frame, position.pc);
                if is_loop && outermost.is_none_or(is_outer) {
                    *outermost = Some(position);
                }
            }
            Self::Searching { since, outermost } => {
                return outermost.is_none_or(|known| known.pc == position.pc) || now - *since > 2 * SEARCH;
            }
        }
        false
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
        let is_watching = self.heap.collector.is_stressed || matches!(self.watchdog, Watchdog::Searching { .. });
        self.heap.fuel = if is_watching { 0 } else { FUEL };
        Ok(())
    }
}
