//! Snapshots of the families that collision events are for. They last for that phase of one frame, and take the place of
//! a family's index if many of its members have moved.

use gimlet_collision::{Rect, Rules, Snapshot};

use super::{Instances, Slot, State};
use crate::objects::Family;

/// A family is worth a snapshot if one member in this many has moved.
const MOVING_SHARE: usize = 4;
/// A family that was not is left to its index for this many frames.
const FRAMES_OF_REST: u32 = 64;

#[derive(Debug, Default)]
pub(super) struct Snapshots {
    /// By family number.
    all: Vec<FamilySnapshot>,
    /// The families whose snapshots are in use.
    taken: Vec<Family>,
}

#[derive(Debug, Default)]
struct FamilySnapshot {
    boxes: Snapshot,
    /// The frame in which it last proved to be of no use.
    failed_in: Option<u32>,
    /// With more boxes than this, too many are old places of those that have moved since.
    most_boxes: usize,
}

impl Instances {
    #[inline(always)]
    pub(crate) fn snapshot(&self, family: Family) -> Option<&Snapshot> {
        self.snapshots.taken.contains(&family).then(|| &self.snapshots.all[family.number()].boxes)
    }

    /// Takes a snapshot for searches like `usual`, unless there is one or it would not pay. Positions and shapes must be
    /// up to date.
    pub(crate) fn take_snapshot(&mut self, family: Family, usual: Rect, rules: Rules) {
        self.update_snapshots(rules);
        let Snapshots { all, taken } = &mut self.snapshots;
        all.resize_with(self.families.len(), FamilySnapshot::default);
        let (snapshot, roster) = (&mut all[family.number()], &self.families[family.number()]);
        let is_resting = snapshot.failed_in.is_some_and(|frame| self.frame.wrapping_sub(frame) < FRAMES_OF_REST);
        if is_resting || taken.contains(&family) {
            return;
        }
        let mut moved = 0;
        let boxes = roster.tickets().iter().filter(|ticket| ticket.is_active(&self.cores)).map(|ticket| {
            let core = &self.cores[ticket.slot.index()];
            moved += usize::from(core.moved_in.get() == self.frame);
            (ticket.slot.0, rules.place(core.extent, core.position.get()[0], core.position.get()[1]))
        });
        if snapshot.boxes.take(boxes, usual) && moved * MOVING_SHARE >= roster.active_count() {
            snapshot.most_boxes = 4 * roster.active_count() + 64;
            taken.push(family);
            self.indexes.keep_journal();
        } else {
            snapshot.failed_in = Some(self.frame);
        }
    }

    /// Adds the new places of the instances that have changed, or else gives a snapshot up. Positions and shapes must be
    /// up to date.
    #[inline]
    pub(crate) fn update_snapshots(&mut self, rules: Rules) {
        while !self.snapshots.taken.is_empty() {
            match self.indexes.journal().map(Vec::pop) {
                Some(Some(slot)) => self.add_to_snapshots(slot, rules),
                Some(None) => return,
                None => self.end_snapshots(),
            }
        }
    }

    pub(crate) fn end_snapshots(&mut self) {
        self.snapshots.taken.clear();
        self.indexes.drop_journal();
    }

    fn add_to_snapshots(&mut self, slot: Slot, rules: Rules) {
        let (object, bounds) = (self.object(slot), self.bounds(slot, rules));
        if self.state(slot) != State::Active {
            return;
        }
        let Snapshots { all, taken } = &mut self.snapshots;
        taken.retain(|&family| {
            let FamilySnapshot { boxes, failed_in, most_boxes } = &mut all[family.number()];
            let is_kept =
                !self.hierarchy.belongs(object, family) || boxes.count() < *most_boxes && boxes.add(slot.0, bounds);
            if !is_kept {
                *failed_in = Some(self.frame);
            }
            is_kept
        });
    }
}
