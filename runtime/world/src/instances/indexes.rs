//! The indexes that find a family's instances by position.
//!
//! A family gets an index when it is first searched, so instances that nobody looks for are never indexed. A change only
//! puts the instance on a list, and the index catches up at its next search. A family that stays still, as walls do, also
//! gets an occupancy table, once it has been searched often enough to pay for one.

use std::ops::ControlFlow;

use gimlet_collision::{CellGrid, OccupancyTable, Rect, Rules, SpatialIndex};
use gimlet_project::{AssetId, ObjectId};

use super::{Core, Instances, Slot, State};
use crate::objects::Family;

/// Searches with no change, for each instance and beyond those, before the family's common grid is looked for.
const SEARCHES_PER_INSTANCE: u64 = 2;
const FEWEST_SEARCHES: u64 = 32;
/// About this many cells of an occupancy table are built in the time that it saves on one search.
const CELLS_PER_SEARCH: u64 = 4;

#[derive(Debug)]
pub(super) struct Indexes {
    /// By family number.
    of_family: Vec<Option<Box<FamilyIndex>>>,
    /// For each object, the numbers of the indexed families that it belongs to.
    families_of_object: Vec<Vec<u32>>,
}

#[derive(Debug, Default)]
struct FamilyIndex {
    boxes: SpatialIndex,
    /// By object.
    is_member: Vec<bool>,
    stale: Vec<Slot>,
    is_stale: Vec<bool>,
    /// How many more searches until the index needs work: applying changes, or the next step towards an occupancy table.
    searches_until_update: u64,
    occupancy: Occupancy,
}

/// How far a family has come towards having an occupancy table. Any change to it starts that again.
#[derive(Debug, Default)]
enum Occupancy {
    #[default]
    Changing,
    GridFound(CellGrid),
    Built(OccupancyTable),
    /// Some instance has a precise mask, or is on no common grid.
    Irregular,
}

impl Indexes {
    pub fn new(objects: usize) -> Self {
        Self { of_family: (0..=objects).map(|_| None).collect(), families_of_object: vec![Vec::new(); objects] }
    }

    #[inline(always)]
    pub fn note_change(&mut self, slot: Slot, object: ObjectId) {
        for &family in &self.families_of_object[object.index()] {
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
            self.searches_until_update = 0;
        }
    }

    /// Takes the next step towards an occupancy table.
    #[cold]
    fn advance_occupancy(&mut self, is_filled: impl Fn(Slot) -> bool) {
        let boxes = self.boxes.boxes().map(|(_, bounds)| bounds);
        (self.occupancy, self.searches_until_update) = match self.occupancy {
            Occupancy::GridFound(grid) => (Occupancy::Built(OccupancyTable::new(grid, boxes)), u64::MAX),
            _ => match CellGrid::of(boxes).filter(|_| self.boxes.boxes().all(|(key, _)| is_filled(Slot(key)))) {
                Some(grid) => (Occupancy::GridFound(grid), grid.cell_count() / CELLS_PER_SEARCH),
                None => (Occupancy::Irregular, u64::MAX),
            },
        };
    }
}

impl Core {
    /// Whether this instance would touch anything in a table if it were at a position, if the table can tell.
    #[inline(always)]
    pub(crate) fn meets(&self, table: &OccupancyTable, [x, y]: [f32; 2], rules: Rules) -> Option<bool> {
        let overlaps = table.overlaps(rules.place(self.extent, x, y))?;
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
            Some(index) if index.searches_until_update > 0 => index.searches_until_update -= 1,
            _ => self.update_index(family, rules),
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

    /// A family's occupancy table, if it has one that is up to date, and an instance that is no part of it.
    #[inline(always)]
    pub(crate) fn occupancy_for(&self, slot: Slot, family: Family) -> Option<(&Core, &OccupancyTable)> {
        let (index, core) = (self.indexes.of_family.get(family.number())?.as_ref()?, self.cores.get(slot.index())?);
        let Occupancy::Built(table) = &index.occupancy else { return None };
        (index.stale.is_empty() && !*index.is_member.get(core.object.index())?).then_some((core, table))
    }

    #[inline(never)]
    fn update_index(&mut self, family: Family, rules: Rules) {
        let Some(index) = &mut self.indexes.of_family[family.number()] else {
            self.start_index(family);
            return self.update_index(family, rules);
        };
        if index.stale.is_empty() {
            return index.advance_occupancy(|slot| self.cores[slot.index()].is_filled);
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
        index.occupancy = Occupancy::Changing;
        index.searches_until_update = FEWEST_SEARCHES + SEARCHES_PER_INSTANCE * index.boxes.count() as u64;
    }

    #[cold]
    fn start_index(&mut self, family: Family) {
        let is_member = self.hierarchy.objects().map(|object| self.hierarchy.belongs(object, family)).collect();
        let mut index = Box::new(FamilyIndex { is_member, ..FamilyIndex::default() });
        self.active(family).for_each(|ticket| index.note_change(ticket.slot));
        self.indexes.of_family[family.number()] = Some(index);
        for object in self.hierarchy.objects().filter(|&object| self.hierarchy.belongs(object, family)) {
            self.indexes.families_of_object[object.index()].push(family.number() as u32);
        }
    }
}
