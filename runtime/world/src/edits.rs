//! The changes that events make all the time, made without ending the VM's loans.
//!
//! Borrowing the world mutably ends those, and lending them again takes longer than most events do. What is lent is a tile
//! map's cells, an index's occupancy grid, and instances' extents and sprite sizes. A run of turns also relies on which
//! instances are active, solid and indexed. So this is the one place that must know when a change touches any of those.
#![allow(unsafe_code)]

use gimlet_graphics::Graphics;
use gimlet_project::Space;
use gimlet_vm::{Context, State};

use crate::instances::{Instance, Instances, LayerOrDepth, Look, Motion, Slot};
use crate::{CollisionTarget, World};

/// One instance, to change its built-in variables.
pub struct InstanceEdit<'a> {
    state: &'a mut State,
    slot: Slot,
}

impl InstanceEdit<'_> {
    #[inline(always)]
    pub fn look(self, edit: impl FnOnce(&mut Look)) {
        change(self.state, |instances| instances.edit_look(self.slot, edit));
    }

    #[inline(always)]
    pub fn motion(self, edit: impl FnOnce(&mut Motion)) {
        change_harmlessly(self.state, |instances| instances.edit_motion(self.slot, edit));
    }

    /// For the fields that need no bookkeeping.
    #[inline(always)]
    pub fn fields<R>(self, edit: impl FnOnce(&mut Instance) -> R) -> R {
        change_harmlessly(self.state, |instances| edit(&mut instances[self.slot]))
    }

    /// A new depth takes it off its layer, unless that is a UI layer.
    #[inline(always)]
    pub fn set_depth(self, depth: f32) {
        let (world, slot) = (self.state.get::<World>(), self.slot);
        if depth != world.depth(slot) && world.space(slot) == Space::Room {
            change_harmlessly(self.state, |instances| instances.set_layer_or_depth(slot, LayerOrDepth::Depth(depth)));
        }
    }

    /// For any other change.
    #[inline(always)]
    pub fn ending_loans(self, edit: impl FnOnce(&mut Instances, Slot)) {
        edit(&mut self.state.get_mut::<World>().instances, self.slot);
    }
}

impl World {
    #[inline(always)]
    pub fn edit(state: &mut State, slot: Slot) -> InstanceEdit<'_> {
        InstanceEdit { state, slot }
    }

    /// Catches up with what scripts have done, and brings the indexes of some targets up to date.
    #[inline(always)]
    pub(crate) fn catch_up(vm: &mut Context, targets: &[CollisionTarget]) {
        let (world, graphics) = (Self::of(vm), vm.state.get::<Graphics>());
        let rules = world.rules;
        if !world.instances.has_current_shapes(&graphics.sprites) {
            let (world, graphics) = vm.state.many::<(World, Graphics)>();
            world.instances.update_shapes(&graphics.sprites);
        }
        change(
            &mut vm.state,
            #[inline(always)]
            |instances| {
                let mut ends_loans = instances.note_moves(&mut vm.heap);
                for &target in targets {
                    ends_loans |= match target {
                        CollisionTarget::Family(family) => instances.prepare_family_index(family, rules),
                        CollisionTarget::Solids => instances.prepare_solids_index(rules),
                        CollisionTarget::Instance(_) | CollisionTarget::Tilemap(_) => false,
                    };
                }
                ends_loans
            },
        );
    }

    /// Tells the indexes that follow an instance of its move.
    #[inline(always)]
    pub(crate) fn spread_move(state: &mut State, slot: Slot) {
        change(state, |instances| instances.spread_move(slot));
    }

    /// Catches up with what scripts have written to `x` and `y`.
    pub(crate) fn note_moves(vm: &mut Context) {
        change(&mut vm.state, |instances| instances.note_moves(&mut vm.heap));
    }
}

/// `work` says whether it has touched anything that loans or runs rely on.
#[inline(always)]
fn change(state: &mut State, work: impl FnOnce(&mut Instances) -> bool) {
    if change_harmlessly(state, work) {
        state.end_loans();
    }
}

#[inline(always)]
fn change_harmlessly<R>(state: &mut State, work: impl FnOnce(&mut Instances) -> R) -> R {
    // SAFETY: every caller is in this module, and ends the loans if it may have changed or freed a table that can be lent.
    work(&mut unsafe { state.get_mut_keeping_loans::<World>() }.instances)
}
