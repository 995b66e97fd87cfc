//! The indexes that find a family's instances by place.
//!
//! A family gets an index when it is first searched, so instances that nobody looks for are never indexed. A change only
//! puts the instance on a list, and the index catches up at its next search. A family that stays still, as walls do, also
//! gets a silhouette, once it has been searched often enough to pay for one.

use std::ops::ControlFlow;

use gimlet_collision::{CellGrid, OccupancyTable, Rect, Rules, SpatialIndex};
use gimlet_project::{AssetId, ObjectId};

use super::{Core, Instances, Slot, State};
use crate::objects::Family;

/// Searches with no change, for each instance and beyond those, before the family's lattice is looked for.
const SEARCHES_PER_INSTANCE: u64 = 2;
const FEWEST_SEARCHES: u64 = 32;
/// About this many cells of a silhouette are drawn in the time that it saves on one search.
const CELLS_PER_SEARCH: u64 = 4;

#[derive(Debug)]
pub(super) struct Indexes {
    /// By family number.
    of_family: Vec<Option<Box<FamilyIndex>>>,
    /// For each object, the numbers of the indexed families that it belongs to.
    watching: Vec<Vec<u32>>,
}

#[derive(Debug, Default)]
struct FamilyIndex {
    boxes: SpatialIndex,
    /// By object.
    is_member: Vec<bool>,
    stale: Vec<Slot>,
    is_stale: Vec<bool>,
    /// Searches until there is something to do: catching up, or the next step towards a silhouette.
    patience: u64,
    stillness: Stillness,
}

#[derive(Debug, Default)]
enum Stillness {
    #[default]
    Changing,
    Aligned(CellGrid),
    Drawn(OccupancyTable),
    /// Some instance has a precise mask, or is off any lattice.
    Irregular,
}

impl Indexes {
    pub fn new(objects: usize) -> Self {
        Self { of_family: (0..=objects).map(|_| None).collect(), watching: vec![Vec::new(); objects] }
    }

    #[inline(always)]
    pub fn note_change(&mut self, slot: Slot, object: ObjectId) {
        for &family in &self.watching[object.index()] {
            if let Some(index) = &mut self.of_family[family as usize] {
                index.note_change(slot);
            }
        }
    }
}

impl FamilyIndex {
    #[inline(always)]
    fn note_change(&mut self, slot: Slot) {
        if self.is_stale.len() <= slot.index() {
            std::hint::cold_path();
            self.is_stale.resize(slot.index() + 1, false);
        }
        if !std::mem::replace(&mut self.is_stale[slot.index()], true) {
            self.stale.push(slot);
            self.patience = 0;
        }
    }

    /// Takes the next step towards a silhouette.
    #[cold]
    fn settle(&mut self, is_filled: impl Fn(Slot) -> bool) {
        let boxes = self.boxes.boxes().map(|(_, bounds)| bounds);
        (self.stillness, self.patience) = match self.stillness {
            Stillness::Aligned(lattice) => (Stillness::Drawn(OccupancyTable::new(lattice, boxes)), u64::MAX),
            _ => match CellGrid::of(boxes).filter(|_| self.boxes.boxes().all(|(key, _)| is_filled(Slot(key)))) {
                Some(lattice) => (Stillness::Aligned(lattice), lattice.cell_count() / CELLS_PER_SEARCH),
                None => (Stillness::Irregular, u64::MAX),
            },
        };
    }
}

impl Core {
    /// Whether this instance would touch a silhouette if it were at a position, if that can tell.
    #[inline(always)]
    pub(crate) fn meets(&self, silhouette: &OccupancyTable, [x, y]: [f32; 2], rules: Rules) -> Option<bool> {
        let overlaps = silhouette.overlaps(rules.place(self.extent, x, y))?;
        if !self.is_filled {
            // A precise mask may miss what its bounding box touches.
            std::hint::cold_path();
            return (!overlaps).then_some(false);
        }
        Some(overlaps)
    }
}

impl Instances {
    /// Brings a family's index up to date for one search.
    #[inline(always)]
    pub(crate) fn prepare_index(&mut self, family: Family, rules: Rules) {
        match &mut self.indexes.of_family[family.number()] {
            Some(index) if index.patience > 0 => index.patience -= 1,
            _ => self.attend_to_index(family, rules),
        }
    }

    /// Visits the active members of a prepared family whose bounding boxes intersect `area`.
    #[inline(always)]
    pub(crate) fn search<B>(
        &self,
        family: Family,
        area: Rect,
        mut visit: impl FnMut(Slot, Rect) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(index) = &self.indexes.of_family[family.number()] else { return ControlFlow::Continue(()) };
        index.boxes.search(area, |key, bounds| visit(Slot(key), bounds))
    }

    /// A family's silhouette, if it has one that is up to date, and an instance that is no part of it.
    #[inline(always)]
    pub(crate) fn silhouette_for(&self, slot: Slot, family: Family) -> Option<(&Core, &OccupancyTable)> {
        let (index, core) = (self.indexes.of_family.get(family.number())?.as_ref()?, self.cores.get(slot.index())?);
        let Stillness::Drawn(silhouette) = &index.stillness else { return None };
        (index.stale.is_empty() && !*index.is_member.get(core.object.index())?).then_some((core, silhouette))
    }

    #[inline(never)]
    fn attend_to_index(&mut self, family: Family, rules: Rules) {
        let Some(index) = &mut self.indexes.of_family[family.number()] else {
            self.start_index(family);
            return self.attend_to_index(family, rules);
        };
        if index.stale.is_empty() {
            return index.settle(|slot| self.cores[slot.index()].is_filled);
        }
        for slot in index.stale.drain(..) {
            index.is_stale[slot.index()] = false;
            let core = &self.cores[slot.index()];
            // The slot may have passed to an instance of some other object since it was noted.
            if core.state == State::Active && index.is_member[core.object.index()] {
                index.boxes.set(slot.0, rules.place(core.extent, core.position[0], core.position[1]));
            } else {
                index.boxes.remove(slot.0);
            }
        }
        index.stillness = Stillness::Changing;
        index.patience = FEWEST_SEARCHES + SEARCHES_PER_INSTANCE * index.boxes.count() as u64;
    }

    #[cold]
    fn start_index(&mut self, family: Family) {
        let is_member = self.hierarchy.objects().map(|object| self.hierarchy.belongs(object, family)).collect();
        let mut index = Box::new(FamilyIndex { is_member, ..FamilyIndex::default() });
        self.active(family).for_each(|ticket| index.note_change(ticket.slot));
        self.indexes.of_family[family.number()] = Some(index);
        for object in self.hierarchy.objects().filter(|&object| self.hierarchy.belongs(object, family)) {
            self.indexes.watching[object.index()].push(family.number() as u32);
        }
    }
}
