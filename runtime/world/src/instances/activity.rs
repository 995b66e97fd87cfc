//! Lists of the instances that are doing something, and the changes that put an instance on them.

use gimlet_vm::{Heap, Struct};

use super::{Instances, Look, Motion, Slot, State};

/// A list may hold a slot that no longer belongs on it, which is dropped when the list is next gone through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    /// Has a speed, or gravity.
    Moving,
    Animating,
    /// Its position may differ from its previous one.
    Displaced,
    /// Its bounding box has to be worked out again.
    Reshaped,
}

impl Activity {
    pub(super) const COUNT: usize = 4;

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl Instances {
    #[inline]
    pub fn edit_motion<R>(&mut self, slot: Slot, edit: impl FnOnce(&mut Motion) -> R) -> R {
        self.enlist(slot, Activity::Moving);
        edit(&mut self[slot].motion)
    }

    #[inline]
    pub fn edit_look(&mut self, slot: Slot, edit: impl FnOnce(&mut Look)) {
        let look = &mut self[slot].look;
        let outline = look.outline();
        edit(look);
        if look.outline() != outline {
            self.enlist(slot, Activity::Reshaped);
        }
        self.enlist(slot, Activity::Animating);
    }

    /// `xprevious` and `yprevious`.
    pub fn previous(&self, slot: Slot) -> [f32; 2] {
        self.cores[slot.index()].previous
    }

    pub fn set_previous(&mut self, slot: Slot, previous: [f32; 2]) {
        self.cores[slot.index()].previous = previous;
        self.enlist(slot, Activity::Displaced);
    }

    /// Catches up with what scripts have written to `x` and `y`.
    #[inline(always)]
    pub(crate) fn note_moves(&mut self, heap: &mut Heap) {
        while let Some(variables) = heap.next_moved() {
            self.note_move(variables);
        }
    }

    #[inline(never)]
    fn note_move(&mut self, variables: Struct) {
        if let Some(slot) = self.owning(variables) {
            self.note_position(slot, variables.position());
        }
    }

    /// Makes each instance's position its previous one, as a frame begins.
    pub(crate) fn remember_positions(&mut self, heap: &mut Heap) {
        self.note_moves(heap);
        self.sift(Activity::Displaced, |instances, slot| {
            let core = &mut instances.cores[slot.index()];
            core.previous = core.position;
            false
        });
    }

    /// Applies one frame of friction and gravity.
    pub(crate) fn apply_forces(&mut self) {
        self.sift(Activity::Moving, |instances, slot| {
            let motion = &mut instances[slot].motion;
            motion.apply_forces();
            !motion.is_at_rest()
        });
    }

    /// Moves each instance by its speed.
    pub(crate) fn apply_speeds(&mut self) {
        self.sift(Activity::Moving, |instances, slot| {
            instances.advance(slot);
            true
        });
    }

    /// Moves one instance by its speed.
    pub(crate) fn advance(&mut self, slot: Slot) {
        self.move_to(slot, super::position(super::point(self.position(slot)) + self[slot].motion.velocity()));
    }

    #[inline]
    pub fn move_to(&mut self, slot: Slot, position: [f32; 2]) {
        self.variables(slot).set_position_quietly(position);
        self.note_position(slot, position);
    }

    /// Goes through the active instances on a list, and keeps those for which `keep` holds. It must enlist none on that list.
    #[inline]
    pub(crate) fn sift(&mut self, activity: Activity, mut keep: impl FnMut(&mut Self, Slot) -> bool) {
        let mut list = std::mem::take(&mut self.activities[activity as usize]);
        list.retain(|&slot| {
            // A bounding box can be asked for in any state.
            let is_kept = (activity == Activity::Reshaped || self.state(slot) == State::Active) && keep(self, slot);
            if !is_kept {
                self.cores[slot.index()].activities &= !activity.bit();
            }
            is_kept
        });
        self.activities[activity as usize] = list;
    }

    /// Puts an instance that has just become active on each list that it may belong on.
    pub(super) fn wake(&mut self, slot: Slot) {
        for activity in [Activity::Animating, Activity::Displaced, Activity::Reshaped] {
            self.enlist(slot, activity);
        }
        if !self[slot].motion.is_at_rest() {
            self.enlist(slot, Activity::Moving);
        }
    }

    #[inline]
    pub(super) fn enlist(&mut self, slot: Slot, activity: Activity) {
        let activities = &mut self.cores[slot.index()].activities;
        if *activities & activity.bit() == 0 {
            *activities |= activity.bit();
            self.activities[activity as usize].push(slot);
        }
    }

    #[inline]
    fn note_position(&mut self, slot: Slot, position: [f32; 2]) {
        let core = &mut self.cores[slot.index()];
        core.position = position;
        self.indexes.note_change(slot, core.object);
        self.enlist(slot, Activity::Displaced);
    }
}
