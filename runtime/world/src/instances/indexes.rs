//! The indexes that find instances by position: one for a family, and one for all that are solid.
//!
//! An index is made when it is first searched, so instances that nobody looks for are never indexed. A change only puts
//! the instance on a list, and the index catches up at its next search.

use std::cell::Cell;
use std::ops::ControlFlow;

use gimlet_collision::{Occupancy, Occupant, Rect, Rules, SpatialIndex};
use gimlet_project::AssetId;

use super::look_ahead::prefetch_later_core;
use super::{Core, InstanceId, Instances, Slot, State};
use crate::objects::Family;

const LONGEST_JOURNAL: usize = 1 << 16;

/// The core and the id in each slot.
type Slots<'a> = (&'a [Core], &'a [InstanceId]);

#[derive(Debug)]
pub(super) struct Indexes {
    /// By id.
    all: Vec<Option<Box<InstanceIndex>>>,
    /// For each object, the indexes of the families that it belongs to.
    families_of_object: Vec<Vec<IndexId>>,
    /// The last that was searched, of those that are too large to stay in the cache.
    last_large: Cell<IndexId>,
    /// Every change, while snapshots are in use. It is dropped if it grows too long.
    journal: Option<Vec<Slot>>,
}

/// The bounding boxes of some active instances.
#[derive(Debug, Default)]
pub(crate) struct InstanceIndex {
    boxes: SpatialIndex,
    occupancy: Occupancy,
    stale: Vec<Slot>,
    /// By slot.
    notes: Vec<Note>,
    /// How many are not [plain](Self::is_plain).
    odd_members: usize,
    /// Whether it is worth prefetching from.
    is_large: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Note {
    is_stale: bool,
    is_member: bool,
    is_odd: bool,
    /// A copy of the core's, which a search would have to wait for.
    serial: u32,
    id: i32,
}

impl Note {
    /// An older instance has a higher rank, whose low half is its id.
    #[inline(always)]
    fn occupant(self, bounds: Rect) -> Occupant {
        let rank = u64::from(!self.serial) << 32 | u64::from(self.id.cast_unsigned());
        Occupant { bounds, is_filled: !self.is_odd, rank }
    }
}

/// Names an index.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexId(usize);

impl IndexId {
    pub const SOLIDS: Self = Self(0);
    /// No index has this one.
    const NONE: Self = Self(usize::MAX);

    #[inline(always)]
    pub fn of(family: Family) -> Self {
        Self(family.number() + 1)
    }
}

/// An instance that an index has found.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub slot: Slot,
    pub bounds: Rect,
}

impl Indexes {
    pub fn new(objects: usize) -> Self {
        let all = (0..objects + 2).map(|_| None).collect();
        Self { all, families_of_object: vec![Vec::new(); objects], last_large: Cell::new(IndexId::NONE), journal: None }
    }

    /// Says whether it has put a family's occupancy grid out of date.
    #[inline(always)]
    pub fn note_change(&mut self, slot: Slot, core: &Core) -> bool {
        let mut has_spoilt_grid = false;
        for &IndexId(id) in &self.families_of_object[core.object.index()] {
            if let Some(index) = &mut self.all[id] {
                has_spoilt_grid |= index.occupancy().is_some();
                index.note_change(slot);
            }
        }
        if core.is_solid {
            self.note_solid_change(slot);
        }
        if self.journal.is_some() {
            self.write_in_journal(slot);
        }
        has_spoilt_grid
    }

    pub fn keep_journal(&mut self) {
        self.journal.get_or_insert_default();
    }

    #[inline]
    pub fn journal(&mut self) -> Option<&mut Vec<Slot>> {
        self.journal.as_mut()
    }

    pub fn drop_journal(&mut self) {
        self.journal = None;
    }

    #[cold]
    fn write_in_journal(&mut self, slot: Slot) {
        self.journal.take_if(|journal| journal.len() >= LONGEST_JOURNAL);
        self.journal.iter_mut().for_each(|journal| journal.push(slot));
    }

    /// Whether any index has to know when an instance changes.
    #[inline(always)]
    pub fn follows(&self, core: &Core) -> bool {
        core.is_solid || self.journal.is_some() || !self.families_of_object[core.object.index()].is_empty()
    }

    #[inline(never)]
    pub fn note_solid_change(&mut self, slot: Slot) {
        if let Some(index) = &mut self.all[IndexId::SOLIDS.0] {
            index.note_change(slot);
        }
    }

    /// The instances of one object mostly search the same index, each near itself. This prefetches that part of it.
    #[inline(always)]
    pub fn prefetch_around(&self, bounds: impl FnOnce() -> Rect) {
        if let Some(index) = self.get(self.last_large.get()) {
            index.boxes.prefetch(bounds(), gimlet_vm::prefetch);
        }
    }

    pub fn forget_last_search(&self) {
        self.last_large.set(IndexId::NONE);
    }

    #[inline(always)]
    fn get(&self, id: IndexId) -> Option<&InstanceIndex> {
        self.all.get(id.0)?.as_deref()
    }
}

impl InstanceIndex {
    /// Visits those whose bounding boxes intersect `area`, each at least once.
    #[inline(always)]
    pub fn search<B>(&self, area: Rect, mut visit: impl FnMut(Candidate) -> ControlFlow<B>) -> ControlFlow<B> {
        self.boxes.search(
            area,
            #[inline(always)]
            |key, bounds| visit(Candidate { slot: Slot(key), bounds }),
        )
    }

    /// Visits the plain members that a filled body would touch, and any others that it might, each at least once. It
    /// does so only if the index is up to date and has them all in one list, and it need not have been prepared.
    #[inline(always)]
    pub fn visit_touching<B>(
        &self,
        bounds: Rect,
        mut visit: impl FnMut(Slot) -> ControlFlow<B>,
    ) -> Option<ControlFlow<B>> {
        if !self.stale.is_empty() {
            return None;
        }
        Some(self.boxes.list(bounds)?.visit_touching(
            #[inline(always)]
            |key, _| visit(Slot(key)),
        ))
    }

    /// There is none unless it has a grid and is up to date.
    #[inline(always)]
    pub fn occupancy(&self) -> Option<&Occupancy> {
        (self.occupancy.has_grid() && self.stale.is_empty()).then_some(&self.occupancy)
    }

    /// Later arrivals have larger serials.
    #[inline(always)]
    pub fn serial(&self, slot: Slot) -> u32 {
        self.notes.get(slot.index()).map_or(0, |note| note.serial)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.boxes.count()
    }

    /// Whether a member is solid throughout its bounding box, and that is over a pixel wide and high.
    #[inline(always)]
    pub fn is_plain(&self, slot: Slot) -> bool {
        self.odd_members == 0 || self.notes.get(slot.index()).is_some_and(|note| !note.is_odd)
    }

    #[inline(always)]
    fn note_change(&mut self, slot: Slot) {
        if self.notes.len() <= slot.index() {
            std::hint::cold_path();
            self.notes.resize(slot.index() + 1, Note::default());
        }
        if !std::mem::replace(&mut self.notes[slot.index()].is_stale, true) {
            self.stale.push(slot);
        }
    }

    /// Says whether it has laid its occupancy grid out afresh.
    #[inline(always)]
    fn prepare(&mut self, slots: Slots, rules: Rules, is_member: impl Fn(&Core) -> bool) -> bool {
        if !self.stale.is_empty() {
            self.catch_up(slots, rules, is_member);
        }
        if self.boxes.tune() {
            self.is_large = self.boxes.is_large();
        }
        let is_due = self.occupancy.note_search(self.count());
        if is_due {
            self.lay_out_occupancy();
        }
        is_due
    }

    #[cold]
    fn lay_out_occupancy(&mut self) {
        let occupants = self.boxes.boxes().map(|(key, bounds)| self.notes[key as usize].occupant(bounds));
        self.occupancy.lay_out(&occupants.collect::<Vec<_>>());
    }

    #[inline(never)]
    fn catch_up(&mut self, (cores, ids): Slots, rules: Rules, is_member: impl Fn(&Core) -> bool) {
        let mut stale = self.stale.drain(..);
        while let Some(slot) = stale.next() {
            prefetch_later_core(cores, stale.as_slice());
            let core = &cores[slot.index()];
            // The slot may have passed to some other instance since it was noted.
            let is_in = core.state == State::Active && is_member(core);
            let [x, y] = core.position.get();
            let bounds = if is_in { rules.place(core.extent, x, y) } else { Rect::default() };
            let is_member = !bounds.is_empty();
            let is_odd = is_member && !(core.is_filled && bounds.width() > 1.0 && bounds.height() > 1.0);
            let new = Note { is_stale: false, is_member, is_odd, serial: core.serial, id: ids[slot.index()].0 };
            let old = std::mem::replace(&mut self.notes[slot.index()], new);
            if self.occupancy.has_grid() || old.is_member != is_member {
                let before = self.boxes.get(slot.0).map(|bounds| old.occupant(bounds));
                self.occupancy.replace(before, is_member.then(|| new.occupant(bounds)));
            }
            self.boxes.set(slot.0, bounds);
            self.odd_members = self.odd_members + usize::from(is_odd) - usize::from(old.is_odd);
        }
    }
}

impl Instances {
    #[inline(always)]
    pub(crate) fn index_with_id(&self, id: IndexId) -> Option<&InstanceIndex> {
        self.indexes.get(id)
    }

    /// An index that is about to be searched. There is none until it has been prepared.
    #[inline(always)]
    pub(crate) fn index_to_search(&self, id: IndexId) -> Option<&InstanceIndex> {
        let index = self.indexes.get(id)?;
        if index.is_large {
            self.indexes.last_large.set(id);
        }
        Some(index)
    }

    /// Brings a family's index up to date for a search. Says whether it is new, or its occupancy grid is.
    #[inline(always)]
    pub(crate) fn prepare_family_index(&mut self, family: Family, rules: Rules) -> bool {
        match &mut self.indexes.all[IndexId::of(family).0] {
            Some(index) => index
                .prepare((&self.cores, &self.id_of_slot), rules, |core| self.hierarchy.belongs(core.object, family)),
            None => {
                self.start_family_index(family, rules);
                true
            }
        }
    }

    /// The same for the index of solid instances.
    #[inline(always)]
    pub(crate) fn prepare_solids_index(&mut self, rules: Rules) -> bool {
        match &mut self.indexes.all[IndexId::SOLIDS.0] {
            Some(index) => index.prepare((&self.cores, &self.id_of_slot), rules, |core| core.is_solid),
            None => {
                self.indexes.all[IndexId::SOLIDS.0] = Some(self.new_index(Family::All, rules, |core| core.is_solid));
                true
            }
        }
    }

    #[cold]
    fn start_family_index(&mut self, family: Family, rules: Rules) {
        self.indexes.all[IndexId::of(family).0] = Some(self.new_index(family, rules, |_| true));
        for object in self.hierarchy.objects().filter(|&object| self.hierarchy.belongs(object, family)) {
            self.indexes.families_of_object[object.index()].push(IndexId::of(family));
        }
    }

    #[cold]
    fn new_index(&self, family: Family, rules: Rules, is_member: fn(&Core) -> bool) -> Box<InstanceIndex> {
        let mut index = Box::<InstanceIndex>::default();
        self.active(family).for_each(|ticket| index.note_change(ticket.slot));
        index.catch_up((&self.cores, &self.id_of_slot), rules, is_member);
        index
    }
}
