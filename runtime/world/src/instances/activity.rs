//! Lists of the instances that are doing something, and the changes that put an instance on them.

use gimlet_vm::{Heap, Struct};

use super::instance::UnseenAnimation;
use super::{Core, Instances, Look, Motion, Slot, State};

/// A list may hold a slot that no longer belongs on it, which is dropped when the list is next gone through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    /// Has a speed, or gravity.
    Moving,
    Animating,
    /// Its bounding box has to be worked out again.
    Reshaped,
}

impl Activity {
    pub(super) const COUNT: usize = 3;

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl Instances {
    #[inline]
    pub fn edit_motion<R>(&mut self, slot: Slot, edit: impl FnOnce(&mut Motion) -> R) -> R {
        self.add_to_list(slot, Activity::Moving);
        edit(&mut self[slot].motion)
    }

    /// Says whether its bounding box may have changed.
    #[inline]
    pub fn edit_look(&mut self, slot: Slot, edit: impl FnOnce(&mut Look)) -> bool {
        let (stored, image_index) = (self[slot].look, self.image_index(slot));
        let mut look = Look { image_index, ..stored };
        edit(&mut look);
        if (look.sprite, look.image_speed, look.image_index) == (stored.sprite, stored.image_speed, image_index) {
            look.image_index = stored.image_index;
        } else {
            self.add_to_list(slot, Activity::Animating);
        }
        self[slot].look = look;
        let is_reshaped = look.outline() != stored.outline();
        if is_reshaped {
            self.add_to_list(slot, Activity::Reshaped);
        }
        is_reshaped
    }

    pub fn set_solid(&mut self, slot: Slot, is_solid: bool) {
        if std::mem::replace(&mut self[slot].solid, is_solid) != is_solid {
            self.add_to_list(slot, Activity::Reshaped);
        }
    }

    /// `image_index`. For a sprite with one frame, that in the instance's [`Look`] may be out of date.
    #[inline]
    pub fn image_index(&self, slot: Slot) -> f32 {
        let (stored, UnseenAnimation { since, step }) = (self[slot].look.image_index, self[slot].unseen);
        if step == 0.0 {
            return stored;
        }
        let played = f64::from(stored) + f64::from(step) * f64::from(self.frame.wrapping_sub(since));
        Some((played - played.floor()) as f32).filter(|&index| index < 1.0).unwrap_or(0.0)
    }

    /// Lets a sprite with one frame play on, for an instance that is leaving the list of those that animate.
    pub(crate) fn animate_unseen(&mut self, slot: Slot, step: f32) {
        self[slot].unseen = UnseenAnimation { since: self.frame, step };
    }

    /// Stores the image index that unseen playing has reached, and ends that.
    #[inline]
    pub(super) fn settle_animation(&mut self, slot: Slot) {
        if self[slot].unseen.step != 0.0 {
            self[slot].look.image_index = self.image_index(slot);
            self[slot].unseen = UnseenAnimation::default();
        }
    }

    /// `xprevious` and `yprevious`.
    pub fn previous(&self, slot: Slot) -> [f32; 2] {
        let core = &self.cores[slot.index()];
        if core.moved_in.get() == self.frame { core.previous.get() } else { core.position.get() }
    }

    pub fn set_previous(&mut self, slot: Slot, previous: [f32; 2]) {
        let core = &mut self.cores[slot.index()];
        (core.previous, core.moved_in) = (previous.into(), self.frame.into());
    }

    /// Catches up with what scripts have written to `x` and `y`. Says whether that has put an occupancy grid out of date.
    #[inline(always)]
    pub(crate) fn note_moves(&mut self, heap: &mut Heap) -> bool {
        heap.has_moved_instances() && self.take_moves(heap)
    }

    #[inline(never)]
    fn take_moves(&mut self, heap: &mut Heap) -> bool {
        let mut has_spoilt_grid = false;
        while let Some(variables) = heap.next_moved() {
            if let Some(slot) = self.owning(variables) {
                has_spoilt_grid |= self.note_position(slot, variables.position());
            }
        }
        has_spoilt_grid
    }

    /// Makes each instance's position its previous one, as a frame begins.
    pub(crate) fn remember_positions(&mut self, heap: &mut Heap) {
        self.note_moves(heap);
        self.frame = self.frame.wrapping_add(1);
    }

    /// Applies one frame of friction and gravity.
    pub(crate) fn apply_forces(&mut self) {
        self.retain_listed(Activity::Moving, |instances, slot| {
            let motion = &mut instances[slot].motion;
            motion.apply_forces();
            !motion.is_at_rest()
        });
    }

    /// Moves each instance by its speed.
    pub(crate) fn apply_speeds(&mut self) {
        self.retain_listed(Activity::Moving, |instances, slot| {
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

    /// Goes through the active instances on a list, and keeps those for which `keep` holds. `keep` must not add to that list.
    #[inline]
    pub(crate) fn retain_listed(&mut self, activity: Activity, mut keep: impl FnMut(&mut Self, Slot) -> bool) {
        let mut list = std::mem::take(&mut self.activities[activity as usize]);
        let mut kept = 0;
        for position in 0..list.len() {
            let slot = list[position];
            self.prefetch_listed(&list[position..]);
            // A bounding box can be asked for in any state.
            if (activity == Activity::Reshaped || self.state(slot) == State::Active) && keep(self, slot) {
                list[kept] = slot;
                kept += 1;
            } else {
                self.cores[slot.index()].activities &= !activity.bit();
            }
        }
        list.truncate(kept);
        self.activities[activity as usize] = list;
    }

    /// Puts an instance on each list that it may belong on, as when it has just become active.
    pub(crate) fn add_to_lists(&mut self, slot: Slot) {
        for activity in [Activity::Animating, Activity::Reshaped] {
            self.add_to_list(slot, activity);
        }
        if !self[slot].motion.is_at_rest() {
            self.add_to_list(slot, Activity::Moving);
        }
    }

    #[inline]
    pub(super) fn add_to_list(&mut self, slot: Slot, activity: Activity) {
        let activities = &mut self.cores[slot.index()].activities;
        if *activities & activity.bit() == 0 {
            *activities |= activity.bit();
            self.activities[activity as usize].push(slot);
            if activity == Activity::Animating {
                self.settle_animation(slot);
            }
        }
    }

    #[inline(always)]
    fn note_position(&mut self, slot: Slot, position: [f32; 2]) -> bool {
        self.copy_to_core(&self.cores[slot.index()], position);
        self.spread_move(slot)
    }

    /// The first part of noting a move. Says whether the rest has to follow.
    #[inline(always)]
    pub(crate) fn copy_position(&self, slot: Slot, position: [f32; 2]) -> bool {
        self.copy_to_core(&self.cores[slot.index()], position);
        self.is_followed(slot)
    }

    /// All of noting the moves of instances that are not followed.
    #[inline(always)]
    pub(crate) fn copy_positions(&self, moved: impl Iterator<Item = Struct>) {
        for variables in moved {
            if let Some(slot) = self.owning(variables) {
                self.copy_to_core(&self.cores[slot.index()], variables.position());
            }
        }
    }

    /// Whether any index has to know when an instance moves.
    #[inline(always)]
    pub(crate) fn is_followed(&self, slot: Slot) -> bool {
        self.indexes.follows(&self.cores[slot.index()])
    }

    /// The rest of noting a move. Says whether it has put an occupancy grid out of date.
    #[inline(always)]
    pub(crate) fn spread_move(&mut self, slot: Slot) -> bool {
        self.indexes.note_change(slot, &self.cores[slot.index()])
    }

    #[inline(always)]
    fn copy_to_core(&self, core: &Core, position: [f32; 2]) {
        if core.moved_in.replace(self.frame) != self.frame {
            core.previous.set(core.position.get());
        }
        core.position.set(position);
        if core.is_culled {
            self.has_culled_changed.set(true);
        }
    }
}
