//! The commonest question: what an instance would touch at a position, when the world has nothing to catch up with.
//!
//! It reads the same indexes as [`Collisions`](super::Collisions), and changes nothing. It gives no answer that needs a
//! mask's pixels or a search of the moving instances, so it is short and calls no other function.

use std::ops::ControlFlow;

use gimlet_collision::Rect;
use gimlet_graphics::Graphics;
use gimlet_vm::{Context, Struct, Value};

use super::results::Best;
use super::{CollisionTarget, Hit, Wanted};
use crate::World;
use crate::instances::{IndexId, Slot};

/// An instance as it would be at some position.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    world: &'a World,
    slot: Slot,
    bounds: Rect,
}

impl<'a> Placed<'a> {
    /// There is none if scripts have moved another instance, or changed the shape of any, since the last search.
    #[inline(always)]
    pub fn of(vm: &'a Context, variables: Struct, position: [f32; 2]) -> Option<Self> {
        let (world, graphics) = (vm.state.try_get::<World>()?, vm.state.try_get::<Graphics>()?);
        let slot = world.instances.owning(variables)?;
        // Its own move does not matter, since it never finds itself.
        if !world.instances.has_current_shapes(&graphics.sprites) || !vm.heap.single_out(variables) {
            return None;
        }
        Some(Self::new(world, slot, position))
    }

    #[inline(always)]
    pub(super) fn new(world: &'a World, slot: Slot, position: [f32; 2]) -> Self {
        Self { world, slot, bounds: world.instances.bounds_at(slot, position, world.rules) }
    }

    /// Whether [`lend`](Self::lend) may be of use.
    #[inline(always)]
    pub fn has_grid(self, target: CollisionTarget) -> bool {
        match target {
            CollisionTarget::Family(family) => self.world.occupancy(family).is_some(),
            _ => matches!(target, CollisionTarget::Tilemap(_)),
        }
    }

    /// Lends the VM what it needs to answer for this instance and a target, which scripts know by `handle`.
    #[inline(always)]
    pub fn lend(self, vm: &Context, handle: Value, target: CollisionTarget) {
        if self.world.lend_extent(&vm.state, self.slot) {
            vm.state.lend_obstacles(handle, |world: &World| world.obstacles(self.slot, target));
        }
    }

    /// What [`Collisions::find`](super::Collisions::find) would say of one target, if this can tell.
    #[inline(always)]
    pub fn find(self, target: CollisionTarget, wanted: Wanted) -> Option<Option<Hit>> {
        match target {
            CollisionTarget::Family(family) => self.find_instance(IndexId::of(family), wanted),
            CollisionTarget::Solids => self.find_instance(IndexId::SOLIDS, wanted),
            CollisionTarget::Tilemap(id) => {
                let tiles = self.world.resolved_tiles(&self.world.room.layers, id)?;
                let are_filled = self.world.instances.is_filled(self.slot) && tiles.are_filled();
                let is_near = tiles.any_under(self.bounds)?;
                (are_filled | !is_near).then_some(is_near.then_some(Hit::Tilemap(id)))
            }
            CollisionTarget::Instance(_) => None,
        }
    }

    #[inline(always)]
    fn find_instance(self, id: IndexId, wanted: Wanted) -> Option<Option<Hit>> {
        let instances = &self.world.instances;
        let (index, mut best, mut can_tell) = (instances.index_to_search(id)?, Best::new(wanted), true);
        let _ = index.visit_touching(
            self.bounds,
            #[inline(always)]
            |slot| {
                if slot == self.slot || self.world.are_apart(self.slot, slot) {
                    return ControlFlow::Continue(());
                }
                can_tell = instances.is_filled(self.slot) && index.is_plain(slot);
                if can_tell { best.add(Hit::Instance(slot), index.serial(slot)) } else { ControlFlow::Break(()) }
            },
        )?;
        can_tell.then_some(best.hit)
    }
}
