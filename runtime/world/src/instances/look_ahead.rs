//! Reading the instances that are next in line for an event, and prefetching what it is likely to read.

use std::mem::offset_of;

use gimlet_vm::{LargeGrid, Struct, prefetch};

use super::{Core, Instance, Instances, Slot, State, Ticket};

/// How many instances ahead of a loop to prefetch: about as many as run their events during one cache miss.
const LOOK_AHEAD: usize = 3;

/// Prefetches the core of one of the slots that are next on a list.
#[inline(always)]
pub(super) fn prefetch_later_core(cores: &[Core], waiting: &[Slot]) {
    if let Some(later) = waiting.get(2 * LOOK_AHEAD) {
        prefetch(cores.as_ptr().wrapping_add(later.index()));
    }
}

impl Instances {
    /// Prefetches the core of one of the tickets that are next in line.
    #[inline(always)]
    pub(crate) fn prefetch_bounds(&self, waiting: &[Ticket]) {
        if let Some(&later) = waiting.get(2 * LOOK_AHEAD) {
            self.prefetch_core(later.slot);
        }
    }

    /// That, and what an event is likely to read for a nearer ticket, whose core is in the cache by now.
    #[inline(always)]
    pub(crate) fn prefetch_ahead(&self, waiting: &[Ticket], grid: Option<LargeGrid>) {
        if waiting.len() > 2 * LOOK_AHEAD
            && let Some(soon) = self.cores.get(waiting[LOOK_AHEAD].slot.index())
        {
            self.prefetch_bounds(waiting);
            self.prefetch_for_event(waiting[LOOK_AHEAD].slot, soon, grid);
        }
    }

    /// Gives the variables of those at the front of a line that are active and like `first`, and how many there are.
    /// They are solid only if it is, and with `in_extent`, are blocks of its extent.
    #[inline(never)]
    pub(crate) fn find_alike(
        &self,
        waiting: &[Ticket],
        first: Slot,
        in_extent: bool,
        found: &mut [Option<Struct>],
        grid: Option<LargeGrid>,
    ) -> usize {
        let (&Core { is_solid, extent, .. }, mut count) = (&self.cores[first.index()], 0);
        for (ticket, found) in waiting.iter().zip(&mut *found) {
            let Some(core) = self.cores.get(ticket.slot.index()) else { break };
            let is_due = (core.serial == ticket.serial) & (core.state == State::Active) & (core.is_solid == is_solid);
            if !(is_due & (!in_extent | core.is_block & (core.extent == extent))) {
                break;
            }
            (*found, count) = (Some(core.variables), count + 1);
            self.prefetch_for_event(ticket.slot, core, grid);
        }
        waiting.iter().skip(count).take(count + 1).for_each(|later| self.prefetch_core(later.slot));
        count
    }

    /// Prefetches the core and the record of one of the slots that are next on a list.
    #[inline(always)]
    pub(super) fn prefetch_listed(&self, waiting: &[Slot]) {
        if let Some(&later) = waiting.get(4 * LOOK_AHEAD) {
            self.prefetch_instance(later);
        }
    }

    /// Goes through tickets, prefetching the cores and the records of later ones.
    #[inline(always)]
    pub(crate) fn with_prefetching(&self, tickets: &[Ticket]) -> impl Iterator<Item = Ticket> {
        tickets.iter().enumerate().map(move |(position, &ticket)| {
            if let Some(later) = tickets.get(position + 4 * LOOK_AHEAD) {
                self.prefetch_instance(later.slot);
            }
            ticket
        })
    }

    #[inline(always)]
    pub(crate) fn prefetch_instance(&self, slot: Slot) {
        self.prefetch_core(slot);
        self.prefetch_record(slot);
    }

    /// Stops the prefetching that only some events gain from, until another event shows that it would.
    pub(crate) fn forget_last_uses(&self) {
        self.indexes.forget_last_search();
        self.has_used_records.set(false);
    }

    #[inline(always)]
    fn prefetch_core(&self, slot: Slot) {
        prefetch(self.cores.as_ptr().wrapping_add(slot.index()));
    }

    #[inline(always)]
    fn prefetch_record(&self, slot: Slot) {
        let record = self.records.as_ptr().wrapping_add(slot.index());
        [0, 64, offset_of!(Instance, is_ending)]
            .into_iter()
            .for_each(|bytes| prefetch(record.wrapping_byte_add(bytes)));
    }

    #[inline(always)]
    fn prefetch_for_event(&self, slot: Slot, core: &Core, grid: Option<LargeGrid>) {
        let [x, y] = core.position.get();
        core.variables.prefetch();
        if self.has_used_records.get() {
            self.prefetch_record(slot);
        }
        if let Some(grid) = grid {
            grid.prefetch_around(x, y + core.extent.bottom);
        }
        self.indexes.prefetch_around(|| core.extent.moved(x, y));
    }
}
