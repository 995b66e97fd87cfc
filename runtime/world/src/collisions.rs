//! Finding what a shape touches, among instances and tile maps. Every collision function comes through here.

use std::ops::ControlFlow;

use gimlet_collision::{Body, Rect, Shape};
use gimlet_graphics::Graphics;
use gimlet_vm::{Context, Heap};

use crate::World;
use crate::instances::{Slot, State};
use crate::layers::ElementId;
use crate::objects::Family;

/// What a query looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CollisionTarget {
    Family(Family),
    /// Every instance that is `solid`.
    Solids,
    Instance(Slot),
    Tilemap(ElementId),
}

/// What a query found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Instance(Slot),
    Tilemap(ElementId),
}

impl Hit {
    pub fn instance(self) -> Option<Slot> {
        if let Self::Instance(slot) = self { Some(slot) } else { None }
    }
}

/// What a query looks with.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    pub shape: Shape<'a>,
    /// If not, instances and tiles count as their bounding boxes.
    pub is_precise: bool,
    pub except: Option<Slot>,
}

/// The world, with every bounding box up to date, and the indexes of some targets too.
#[derive(Clone, Copy)]
pub struct Collisions<'a> {
    world: &'a World,
    /// Thousands of huge precise masks can take hours to test, so a search gives up once its script is out of time.
    heap: &'a Heap,
    targets: &'a [CollisionTarget],
}

impl World {
    /// Catches up with what scripts have done, ready to look for `targets`.
    #[inline(always)]
    pub fn collisions<'a>(vm: &'a mut Context, targets: &'a [CollisionTarget]) -> Collisions<'a> {
        let (world, graphics) = vm.state.many::<(World, Graphics)>();
        world.instances.note_moves(&mut vm.heap);
        world.instances.update_shapes(&graphics.sprites);
        for &target in targets {
            match target {
                CollisionTarget::Family(family) => world.instances.prepare_index(family, world.rules),
                CollisionTarget::Solids => world.instances.prepare_index(Family::All, world.rules),
                CollisionTarget::Instance(_) | CollisionTarget::Tilemap(_) => {}
            }
        }
        Collisions { world, heap: &vm.heap, targets }
    }
}

impl<'a> Collisions<'a> {
    #[inline]
    pub fn world(self) -> &'a World {
        self.world
    }

    /// An instance's bounding box. With no mask, all its edges are at its position.
    #[inline]
    pub fn bounds(self, slot: Slot) -> Rect {
        self.world.instances.bounds(slot, self.world.rules)
    }

    /// The values of `bbox_left` and its kin.
    pub fn reported_bounds(self, slot: Slot) -> Rect {
        let bounds = self.bounds(slot);
        if self.world.instances.has_mask(slot) { self.world.rules.reported(bounds) } else { bounds }
    }

    /// An instance as it would be at another position, looking for others.
    #[inline(always)]
    pub fn instance_at(self, slot: Slot, position: [f32; 2]) -> Probe<'a> {
        let shape = Shape::Body(self.world.instances.body_at(slot, position, self.world.rules));
        Probe { shape, is_precise: true, except: Some(slot) }
    }

    /// An instance where it is, looking for others.
    #[inline]
    pub fn instance(self, slot: Slot) -> Probe<'a> {
        self.instance_at(slot, self.world.instances.noted_position(slot))
    }

    pub fn any(self, probe: &Probe) -> bool {
        self.targets.iter().any(|&target| self.visit(probe, target, |_| ControlFlow::Break(())).is_break())
    }

    /// What [`any`](Self::any) says of an instance at a position. It is the commonest question of all.
    #[inline(always)]
    pub fn meets(self, slot: Slot, position: [f32; 2]) -> bool {
        let World { instances, rules, .. } = self.world;
        let meets = |&target: &CollisionTarget| match target {
            CollisionTarget::Family(family) => instances
                .occupancy_for(slot, family)
                .and_then(|(core, table)| core.meets(table, position, *rules))
                .unwrap_or_else(|| self.meets_member(slot, position, family)),
            _ => self.meets_other(slot, position, target),
        };
        if let [target] = self.targets { meets(target) } else { self.targets.iter().any(meets) }
    }

    /// Most answers need no more than the bounding box, so the body is not made until something is near.
    #[inline(never)]
    fn meets_member(self, slot: Slot, position: [f32; 2], family: Family) -> bool {
        let World { instances, rules, .. } = self.world;
        let found = instances.search(family, instances.bounds_at(slot, position, *rules), |other, bounds| {
            let is_hit = self.touches(&self.instance_at(slot, position), other, bounds);
            if is_hit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found.is_break()
    }

    #[inline(never)]
    fn meets_other(self, slot: Slot, position: [f32; 2], target: CollisionTarget) -> bool {
        self.visit(&self.instance_at(slot, position), target, |_| ControlFlow::Break(())).is_break()
    }

    /// Whether an instance's bounding box intersects that of any other in the targets, which must be families.
    #[inline(always)]
    pub(crate) fn is_near_any(self, slot: Slot) -> bool {
        let is_other = |other, _| if other == slot { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        for &target in self.targets {
            let CollisionTarget::Family(family) = target else { return true };
            if self.world.instances.search(family, self.bounds(slot), is_other).is_break() {
                return true;
            }
        }
        false
    }

    /// The oldest thing touched in the first target that has any, so that the answer does not depend on the index.
    pub fn first(self, probe: &Probe) -> Option<Hit> {
        self.targets.iter().find_map(|&target| {
            let mut oldest = None;
            let _ = self.visit(probe, target, |hit| {
                if oldest.is_none_or(|oldest| self.age(hit) < self.age(oldest)) {
                    oldest = Some(hit);
                }
                ControlFlow::Continue(())
            });
            oldest
        })
    }

    /// Adds everything touched to an empty list, once each: instances from the oldest, then tile maps.
    #[inline]
    pub fn all(self, probe: &Probe, hits: &mut Vec<Hit>) {
        for &target in self.targets {
            let _ = self.visit(probe, target, |hit| {
                hits.push(hit);
                ControlFlow::Continue(())
            });
        }
        if hits.len() > 1 {
            hits.sort_unstable_by_key(|&hit| self.age(hit));
            hits.dedup();
        }
    }

    #[inline(always)]
    fn visit(
        self,
        probe: &Probe,
        target: CollisionTarget,
        mut found: impl FnMut(Hit) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let instances = &self.world.instances;
        let (family, must_be_solid) = match target {
            CollisionTarget::Family(family) => (family, false),
            CollisionTarget::Solids => (Family::All, true),
            CollisionTarget::Instance(slot)
                if instances.state(slot) == State::Active && self.touches(probe, slot, self.bounds(slot)) =>
            {
                return found(Hit::Instance(slot));
            }
            CollisionTarget::Tilemap(id) if self.touches_tiles(probe, id) => return found(Hit::Tilemap(id)),
            CollisionTarget::Instance(_) | CollisionTarget::Tilemap(_) => return ControlFlow::Continue(()),
        };
        instances.search(family, probe.shape.reach(), |slot, bounds| {
            let is_hit = (!must_be_solid || instances[slot].solid) && self.touches(probe, slot, bounds);
            if is_hit { found(Hit::Instance(slot)) } else { ControlFlow::Continue(()) }
        })
    }

    #[inline(always)]
    fn touches(self, probe: &Probe, slot: Slot, bounds: Rect) -> bool {
        let (instances, rules) = (&self.world.instances, self.world.rules);
        let is_apart = |asker| !self.world.ui.layers.is_empty() && self.world.space(asker) != self.world.space(slot);
        if probe.except.is_some_and(|asker| asker == slot || is_apart(asker)) || self.heap.is_long_overdue() {
            false
        } else if !probe.is_precise || instances.is_filled(slot) {
            probe.shape.overlaps(&Body::filled(bounds), rules)
        } else {
            probe.shape.overlaps(&instances.body_at(slot, instances.noted_position(slot), rules), rules)
        }
    }

    fn touches_tiles(self, probe: &Probe, id: ElementId) -> bool {
        let tiles = self.world.tiles(&self.world.room.layers, id).filter(|_| !self.heap.is_long_overdue());
        tiles.is_some_and(|tiles| tiles.touch(probe, self.world.rules))
    }

    fn age(self, hit: Hit) -> (bool, u32) {
        match hit {
            Hit::Instance(slot) => (false, self.world.instances.ticket(slot).serial),
            Hit::Tilemap(id) => (true, id.0.cast_unsigned()),
        }
    }
}
