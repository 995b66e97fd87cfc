//! The incremental mark-and-sweep collector.
//!
//! Marking is spread over safe points in proportion to what is allocated. Meanwhile every value stored in the heap is
//! marked by the write barrier. New cells start unmarked, so those that die young do not outlast the collection. The stack
//! has no barrier, so it is read again until that finds nothing new. Dead cells are simply reused by the allocator; only
//! those with a buffer of their own are swept.

use std::ptr::NonNull;
use std::time::Duration;

use super::cell::{HAS_BUFFER, Header, Kind};
use super::poison::{FREED, QUARANTINE, UNUSED, used_after_free};
use super::pool::{SIZES, count_marked};
use super::structure::IS_WEAK;
use super::{Array, Heap, Str, Struct};
use crate::{Result, Unpacked, Value, prefetch};

/// A collection starts after this much allocation, or a quarter of what is live if that is more.
const LEAST_GROWTH: usize = 1 << 20;
/// Allocation between one step of a collection and the next.
const STEP: usize = 32 << 10;
/// Bytes marked for each byte allocated.
const PACE: usize = 2;
/// A large array or table is marked this many entries at a time.
const SLICE: usize = 512;
/// How many cells are being fetched from memory while earlier ones are marked.
const AHEAD: usize = 16;
/// Reaching an object is likely to miss the cache, so it counts as marking this many bytes more.
const MARK_COST: usize = 24;
/// Freeing one buffer counts as marking this many bytes.
const SWEEP_COST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    Marking,
    /// Freeing buffers. Those from this index of the list on have been swept.
    Sweeping(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct HeapStatistics {
    pub collections: u64,
    /// What the last collection found alive.
    pub live_bytes: usize,
    pub live_objects: usize,
    /// How many fewer objects it found than the collection before.
    pub freed_objects: usize,
    /// The most that was in use, garbage included, as any collection ended.
    pub peak_bytes: usize,
    /// The time spent collecting, in all.
    pub time: Duration,
}

pub struct Collector {
    pub(crate) is_marking: bool,
    /// The mark of a live cell.
    epoch: u8,
    /// While marking, the mark of cells that were alive before. Otherwise the same as `epoch`.
    previous_epoch: u8,
    phase: Phase,
    /// Marked, but their contents are not.
    gray: Vec<Value>,
    /// Containers whose contents are marked up to an index.
    partial: Vec<(Value, usize)>,
    /// Reached, and to be marked once the processor has fetched them. Waiting for memory is most of the cost of marking.
    prefetched: [Value; AHEAD],
    /// The latest entry in `prefetched`, which is a ring.
    newest: usize,
    buffers: Vec<NonNull<Header>>,
    weak: Vec<Struct>,
    /// Bytes allocated since the last collection ended.
    allocated: usize,
    /// The value of `allocated` at the last step, and at which the next is due.
    stepped_at: usize,
    due_at: usize,
    marked_bytes: usize,
    marked_objects: usize,
    pub statistics: HeapStatistics,
    /// Off, nothing is collected unless memory runs short or a collection is asked for.
    pub is_enabled: bool,
    /// Collect everything at every safe point and poison what is dead, to expose values that Rust holds without a root.
    pub is_stressed: bool,
    /// See [`Vm::without_collecting`](crate::Vm::without_collecting).
    pub(crate) is_paused: bool,
}

impl Collector {
    pub(super) fn new() -> Self {
        Self {
            is_marking: false,
            epoch: 1,
            previous_epoch: 1,
            phase: Phase::Idle,
            gray: Vec::new(),
            partial: Vec::new(),
            prefetched: [Value::UNDEFINED; AHEAD],
            newest: 0,
            buffers: Vec::new(),
            weak: Vec::new(),
            allocated: 0,
            stepped_at: 0,
            due_at: LEAST_GROWTH,
            marked_bytes: 0,
            marked_objects: 0,
            statistics: HeapStatistics::default(),
            is_enabled: true,
            is_stressed: false,
            is_paused: false,
        }
    }

    /// What was live at the last collection and all that has been allocated since.
    pub fn bytes_in_use(&self) -> usize {
        self.statistics.live_bytes + self.allocated
    }

    #[inline]
    pub(super) fn mark_of_new_cells(&self) -> u8 {
        self.previous_epoch
    }

    #[inline]
    pub(super) fn may_be_alive(&self, header: &Header) -> bool {
        header.mark.get() == self.epoch || header.mark.get() == self.previous_epoch
    }

    /// Every store of a value into the heap goes through here.
    #[inline(always)]
    pub(crate) fn barrier(&mut self, value: Value) {
        if self.is_marking {
            self.mark_stored(value);
        }
    }

    pub(super) fn note_buffer(&mut self, header: &Header) {
        if !header.has(HAS_BUFFER) {
            header.set(HAS_BUFFER, true);
            self.buffers.push(header.into());
        }
    }

    pub(super) fn note_weak(&mut self, holder: Struct) {
        self.weak.push(holder);
    }

    /// Finishes with a container that is about to be rearranged, if it is half marked.
    pub(super) fn finish_tracing(&mut self, container: Value) {
        while let Some(place) = self.partial.iter().rposition(|(partial, _)| partial.is(container)) {
            let (_, from) = self.partial.swap_remove(place);
            self.trace(container, from);
        }
    }

    #[cold]
    #[inline(never)]
    fn mark_stored(&mut self, value: Value) {
        self.mark(value);
    }

    #[inline]
    fn mark(&mut self, value: Value) {
        let Some(header) = value.header().filter(|header| header.mark.get() != self.epoch) else { return };
        if header.mark.replace(self.epoch) == FREED {
            used_after_free(header.kind);
        }
        count_marked(header);
        self.marked_objects += 1;
        self.marked_bytes += SIZES[usize::from(header.class) % SIZES.len()];
        match value.as_string() {
            Some(string) => self.marked_bytes += string.buffer_size(),
            None => self.gray.push(value),
        }
    }

    /// Queues a value for marking, and marks the oldest in the queue. Returns the work done, in bytes.
    #[inline(always)]
    fn reach(&mut self, value: Value) -> usize {
        let Some(header) = value.header() else { return 0 };
        prefetch(header);
        self.newest = (self.newest + 1) % AHEAD;
        let fetched = std::mem::replace(&mut self.prefetched[self.newest], value);
        self.mark(fetched);
        MARK_COST
    }

    /// Marks what an object holds, or one slice of it. Returns the work done, in bytes.
    #[inline]
    fn trace(&mut self, object: Value, from: usize) -> usize {
        let (slots, map) = match object.unpack() {
            Unpacked::Array(array) => (array.cell(), None),
            Unpacked::Struct(holder) => (holder.cell(), holder.as_map()),
            Unpacked::Method(method) => {
                [method.target(), method.members()].into_iter().flatten().for_each(|held| self.mark(held.into()));
                return SIZES[0];
            }
            _ => return SIZES[0],
        };
        if from == 0 {
            self.marked_bytes += map.map_or_else(|| slots.buffer_size(), super::Map::buffer_size);
        }
        let length = map.map_or_else(|| slots.len(), super::Map::len);
        let to = length.min(from + SLICE);
        let from = from.max(usize::from(slots.header.has(IS_WEAK))).min(to);
        let work: usize = match map {
            Some(map) => (from..to)
                .filter_map(|index| map.entry(index))
                .map(|(key, value)| self.reach(key) + self.reach(value))
                .sum(),
            None => slots.values()[from..to].iter().map(|slot| self.reach(slot.get())).sum(),
        };
        if to < length {
            self.partial.push((object, to));
        }
        SIZES[0] + (to - from) * size_of::<Value>() + work
    }

    /// Traces until the work is done, and then says so, or until the budget is spent.
    fn drain(&mut self, budget: &mut usize) -> bool {
        while *budget > 0 {
            match self.gray.pop().map(|object| (object, 0)).or_else(|| self.partial.pop()) {
                Some((object, from)) => *budget = budget.saturating_sub(self.trace(object, from)),
                None if self.mark_prefetched() => {}
                None => return true,
            }
        }
        false
    }

    /// Marks the latest values that have been reached, and says whether that leaves anything to trace.
    fn mark_prefetched(&mut self) -> bool {
        for _ in 0..AHEAD {
            let fetched = std::mem::take(&mut self.prefetched[self.newest]);
            self.newest = (self.newest + AHEAD - 1) % AHEAD;
            self.mark(fetched);
            if !self.gray.is_empty() {
                return true;
            }
        }
        false
    }

    fn clear_weak_references(&mut self) {
        let epoch = self.epoch;
        self.weak.retain(|holder| {
            let Some(slot) = holder.cell().values().first().filter(|_| holder.is_weak_reference()) else {
                return false;
            };
            let is_alive = holder.cell().header.mark.get() == epoch;
            if is_alive && slot.get().header().is_some_and(|target| target.mark.get() != epoch) {
                slot.set(Value::UNDEFINED);
            }
            is_alive
        });
    }

    fn sweep(&mut self, mut index: usize, budget: usize) -> Phase {
        let stop = index.saturating_sub(budget / SWEEP_COST);
        while index > stop {
            index -= 1;
            // SAFETY: cells stay mapped while the heap lives.
            if unsafe { self.buffers[index].as_ref() }.mark.get() != self.epoch {
                release(self.buffers.swap_remove(index));
            }
        }
        if index == 0 { Phase::Idle } else { Phase::Sweeping(index) }
    }
}

/// Frees a dead cell's buffer, leaving it a valid, empty object that the allocator may take.
fn release(cell: NonNull<Header>) {
    let address = cell.as_ptr() as usize;
    // SAFETY: the header says what the cell is.
    unsafe {
        match cell.as_ref().kind {
            Kind::String => Str::from_address(address).release(),
            Kind::Array => Array::from_address(address).cell().release(),
            Kind::Struct => Struct::from_address(address).release(),
            Kind::Method | Kind::Wide => {}
        }
        cell.as_ref().set(HAS_BUFFER, false);
    }
}

impl Heap {
    /// Counts an allocation, and calls for a step of the collector at the next safe point if one is due.
    #[inline]
    pub(super) fn charge(&mut self, bytes: usize) {
        self.collector.allocated += bytes;
        if self.collector.allocated >= self.collector.due_at {
            self.note_step_due();
        }
    }

    #[cold]
    #[inline(never)]
    fn note_step_due(&mut self) {
        self.request_safe_point();
        self.update_budget();
    }

    /// Does whatever collecting is due. `stack` must hold every value that running scripts can reach directly.
    pub(crate) fn collect_if_due(&mut self, stack: &[Value]) -> Result<()> {
        let collector = &self.collector;
        if collector.is_paused {
            self.check_ceiling()?;
        } else if collector.is_stressed || self.is_short_of_memory() {
            self.collect(stack);
            self.check_live_size()?;
        } else if collector.allocated >= collector.due_at {
            let owed = if collector.phase == Phase::Idle { STEP } else { collector.allocated - collector.stepped_at };
            if collector.is_enabled {
                self.timed(|heap| heap.step(stack, owed.max(STEP) * PACE));
            }
            self.schedule();
        }
        Ok(())
    }

    /// Takes one more step of a collection that is under way. Without these, one that began as a game stopped allocating
    /// would keep the write barrier at work for ever.
    pub(crate) fn continue_collecting(&mut self, stack: &[Value]) {
        if self.collector.phase != Phase::Idle && self.collector.is_enabled && !self.collector.is_paused {
            self.timed(|heap| heap.step(stack, STEP * PACE));
            self.schedule();
        }
    }

    /// Ends a pause. If every safe point of a loop falls inside one, the collector must still get its turn.
    pub(crate) fn resume_collecting(&mut self) {
        self.collector.is_paused = false;
        if self.collector.allocated >= self.collector.due_at || self.is_short_of_memory() {
            self.request_safe_point();
        }
    }

    /// Frees everything that is unreachable now, unless the collector is paused.
    pub(crate) fn collect(&mut self, stack: &[Value]) {
        if self.collector.is_paused {
            return;
        }
        self.timed(|heap| {
            if heap.collector.phase != Phase::Idle {
                heap.step(stack, usize::MAX);
            }
            heap.step(stack, usize::MAX);
        });
        if self.collector.is_stressed || cfg!(debug_assertions) {
            self.poison_dead_cells();
        }
        self.schedule();
    }

    pub(super) fn release_all_buffers(&mut self) {
        self.collector.buffers.drain(..).for_each(release);
    }

    fn timed(&mut self, work: impl FnOnce(&mut Self)) {
        let start = self.timer.now();
        work(self);
        self.collector.statistics.time += self.timer.now().saturating_sub(start);
    }

    fn schedule(&mut self) {
        self.update_budget();
        let collector = &mut self.collector;
        collector.stepped_at = collector.allocated;
        collector.due_at = collector.allocated + STEP;
        if collector.phase == Phase::Idle {
            collector.due_at = collector.due_at.max(LEAST_GROWTH).max(collector.statistics.live_bytes / 4);
        }
    }

    fn step(&mut self, stack: &[Value], mut budget: usize) {
        if self.collector.phase == Phase::Idle {
            self.start_marking();
            self.mark_stack_and_pins(stack);
        }
        while self.collector.phase == Phase::Marking && self.collector.drain(&mut budget) {
            self.mark_stack_and_pins(stack);
            if self.collector.drain(&mut budget) {
                self.finish_marking();
            }
        }
        if let Phase::Sweeping(index) = self.collector.phase {
            self.collector.phase = self.collector.sweep(index, budget);
        }
    }

    fn start_marking(&mut self) {
        let collector = &mut self.collector;
        collector.epoch = if collector.epoch + 1 == FREED { UNUSED + 1 } else { collector.epoch + 1 };
        (collector.phase, collector.is_marking) = (Phase::Marking, true);
        (collector.marked_bytes, collector.marked_objects) = (0, 0);
        self.roots.current().for_each(|value| collector.mark(value));
    }

    /// Marks the roots that have no write barrier.
    fn mark_stack_and_pins(&mut self, stack: &[Value]) {
        let moved = self.moves.roots();
        // Frames are not cleared, so a register that is no longer in use may point at a poisoned cell.
        let stack = stack.iter().filter(|value| value.header().is_some_and(|header| header.mark.get() != FREED));
        stack.chain(&self.pins).copied().chain(moved).for_each(|value| self.collector.mark(value));
    }

    fn finish_marking(&mut self) {
        let collector = &mut self.collector;
        collector.clear_weak_references();
        (collector.phase, collector.is_marking) = (Phase::Sweeping(collector.buffers.len()), false);
        collector.previous_epoch = collector.epoch;
        collector.statistics.peak_bytes = collector.statistics.peak_bytes.max(collector.bytes_in_use());
        collector.allocated = 0;
        collector.statistics.collections += 1;
        collector.statistics.live_bytes = collector.marked_bytes;
        collector.statistics.freed_objects = collector.statistics.live_objects.saturating_sub(collector.marked_objects);
        collector.statistics.live_objects = collector.marked_objects;
        if collector.is_stressed && !collector.statistics.collections.is_multiple_of(QUARANTINE) {
            self.pools.forget_marked_counts();
        } else {
            self.pools.rewind();
        }
    }
}
