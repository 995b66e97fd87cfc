//! The memory limit: one total for the heap and for what the host holds on behalf of scripts.

use super::Heap;
use crate::{Error, Result, State};

/// Gives the bytes that some part of the host's state holds for scripts.
pub type Gauge = fn(&State) -> usize;

/// About the most memory that can be filled in one tick of the coarse clock.
const BYTES_PER_TICK: usize = 256 << 20;

pub(crate) struct Budget {
    limit: usize,
    gauges: Vec<Gauge>,
    /// What the gauges last read.
    outside: usize,
    /// The tick at which they are next read.
    next_reading_at: u64,
    /// More than this, after a collection, is an error. It is a little below the limit, or a heap near the limit would
    /// be collected over and over. An error raises it for a while, so that scripts can still run and free things.
    tolerated: usize,
    /// How far errors may raise that, so that failing again and again does not earn a script ever more room.
    most_tolerated: usize,
    /// The largest object that may be made now.
    largest: usize,
    /// The longest that a string can be now. Comparing two takes time that nothing else counts.
    pub(crate) longest_string: usize,
}

impl Budget {
    pub(super) fn new(limit: usize) -> Self {
        // The sums below then cannot overflow. With 32-bit addresses this is 512 MiB.
        let limit = limit.min(usize::MAX / 8 + 1);
        let tolerated = limit - limit / 8;
        Self {
            limit,
            gauges: Vec::new(),
            outside: 0,
            next_reading_at: 0,
            tolerated,
            most_tolerated: tolerated,
            largest: limit / 2,
            longest_string: 0,
        }
    }

    fn usual(&self) -> usize {
        self.limit - self.limit / 8
    }

    /// Past this, garbage included, everything is collected at the next safe point.
    fn trigger(&self) -> usize {
        self.tolerated + self.limit / 8
    }

    /// Past this, nothing more is made. It stops code that reaches no safe point, such as one greedy built-in.
    fn ceiling(&self) -> usize {
        self.trigger() + self.limit
    }

    /// What to tolerate when this much is in use already.
    fn allowance(&self, in_use: usize) -> usize {
        (in_use + self.limit / 32).clamp(self.usual(), self.most_tolerated)
    }
}

impl Heap {
    /// Counts part of the host's state towards the memory limit. The gauge is read every so often as scripts run.
    pub fn add_gauge(&mut self, gauge: Gauge) {
        self.budget.gauges.push(gauge);
    }

    /// All that counts towards the limit, with garbage that is yet to be collected.
    pub fn bytes_in_use(&self) -> usize {
        self.collector.bytes_in_use() + self.budget.outside
    }

    /// Fails if one new object of this size would be too much. Call it before building anything whose size a script chose.
    #[inline]
    pub fn check_size(&self, bytes: usize) -> Result<()> {
        if bytes > self.budget.largest { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// Fails if things that take this much together would pass the limit by themselves.
    pub fn check_total(&self, bytes: usize) -> Result<()> {
        if bytes > self.budget.limit { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// Reads the gauges as often as the limit could be filled, and before any failure that might rest on an old reading.
    #[inline]
    pub(crate) fn read_gauges_if_due(&mut self, state: &State) -> Result<()> {
        if self.timer.clock.now() >= self.budget.next_reading_at || self.is_short_of_memory() {
            self.read_gauges(state)
        } else {
            Ok(())
        }
    }

    /// Fails only if the readings are past the ceiling. A smaller excess is left to the next safe point, which collects first.
    fn read_gauges(&mut self, state: &State) -> Result<()> {
        let before = self.budget.outside;
        self.budget.next_reading_at = self.timer.clock.now() + (self.budget.limit / BYTES_PER_TICK).max(1) as u64;
        let readings = self.budget.gauges.iter().map(|gauge| gauge(state));
        self.budget.outside = readings.fold(self.shapes.footprint(), usize::saturating_add).min(usize::MAX / 4);
        self.update_budget();
        if self.budget.outside > before.max(self.budget.ceiling()) { Err(self.fail_and_make_room()) } else { Ok(()) }
    }

    pub(super) fn is_short_of_memory(&self) -> bool {
        self.bytes_in_use() > self.budget.trigger()
    }

    /// The check for a safe point at which nothing may be collected.
    pub(super) fn check_ceiling(&self) -> Result<()> {
        if self.bytes_in_use() > self.budget.ceiling() { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// Fails if too much is left after a full collection.
    pub(super) fn check_live_size(&mut self) -> Result<()> {
        if self.bytes_in_use() > self.budget.tolerated { Err(self.fail_and_make_room()) } else { Ok(()) }
    }

    /// The error for using too much, after which what is in use is tolerated.
    fn fail_and_make_room(&mut self) -> Error {
        let (in_use, budget) = (self.bytes_in_use(), &mut self.budget);
        if budget.tolerated == budget.usual() {
            budget.most_tolerated = in_use + budget.limit;
        }
        budget.tolerated = budget.allowance(in_use);
        self.update_budget();
        self.out_of_memory()
    }

    /// Works out the thresholds again from how much is in use now.
    pub(super) fn update_budget(&mut self) {
        let (in_use, budget) = (self.bytes_in_use(), &mut self.budget);
        budget.tolerated = budget.tolerated.min(budget.allowance(in_use));
        // Growing an object needs the old copy and the new one at once.
        budget.largest = (budget.limit / 2).min(budget.ceiling().saturating_sub(in_use));
        budget.longest_string = budget.longest_string.min(self.collector.bytes_in_use());
    }

    #[cold]
    pub(crate) fn out_of_memory(&self) -> Error {
        let limit = self.budget.limit as f64 / f64::from(1 << 20);
        Error::fatal(format!("out of memory: this would pass the limit of {limit} MiB"))
            .help("look for a string, array or other collection that grows without end, or a huge size or index")
    }
}
