//! Finding what a shape touches, among instances and tile maps. Every collision function comes through here.

mod loans;
mod placed;
mod results;

use std::ops::ControlFlow;

use gimlet_collision::{Body, Rect, Shape, Snapshot};
use gimlet_graphics::Graphics;
use gimlet_project::Space;
use gimlet_vm::{Context, Heap, Struct};

pub(crate) use self::loans::cell_grid;
pub use self::placed::Placed;
pub use self::results::Wanted;
use self::results::{Best, Results};
use crate::World;
use crate::instances::{Candidate, IndexId, InstanceIndex, Slot, State};
use crate::layers::ElementId;
use crate::objects::Family;

/// Testing about this many instances takes as long as one more search of an index.
const TESTS_PER_SEARCH: usize = 8;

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

    /// Sorts instances from the oldest, then tile maps.
    fn age(self, world: &World) -> (bool, u32) {
        match self {
            Self::Instance(slot) => (false, world.instances.ticket(slot).serial),
            Self::Tilemap(id) => (true, id.0.cast_unsigned()),
        }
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
    /// Only instances in this collision space are found.
    space: Option<Space>,
}

impl World {
    /// Catches up with what scripts have done, ready to look for `targets`.
    #[inline(always)]
    pub fn collisions<'a>(vm: &'a mut Context, targets: &'a [CollisionTarget]) -> Collisions<'a> {
        Self::catch_up(vm, targets);
        Collisions { world: Self::of(vm), heap: &vm.heap, targets, space: None }
    }

    /// The values of an instance's `bbox_left` and its kin, if these are an instance's variables.
    #[inline(always)]
    pub fn reported_bounds(vm: &mut Context, variables: Struct) -> Option<Rect> {
        if !Self::of(vm).instances.has_current_shapes(&vm.state.get::<Graphics>().sprites) {
            std::hint::cold_path();
            Self::collisions(vm, &[]);
        }
        let world = Self::of(vm);
        let slot = world.instances.owning(variables)?;
        world.lend_extent(&vm.state, slot);
        Some(world.instances.reported_bounds_at(slot, variables.position(), world.rules))
    }

    /// Whether two instances are in different collision spaces, and so never meet.
    #[inline(always)]
    fn are_apart(&self, a: Slot, b: Slot) -> bool {
        if self.ui.layers.is_empty() {
            return false;
        }
        std::hint::cold_path();
        self.space(a) != self.space(b)
    }
}

impl<'a> Collisions<'a> {
    #[inline]
    pub fn world(self) -> &'a World {
        self.world
    }

    /// Finds only instances in the collision space of `self`, if that is an instance.
    #[inline]
    pub fn asked_by(self, variables: Struct) -> Self {
        let asker = self.world.instances.owning(variables).filter(|_| !self.world.ui.layers.is_empty());
        Self { space: asker.map(|slot| self.world.space(slot)), ..self }
    }

    /// An instance's bounding box. With no mask, all its edges are at its position.
    #[inline]
    pub fn bounds(self, slot: Slot) -> Rect {
        self.world.instances.bounds(slot, self.world.rules)
    }

    /// The values of `bbox_left` and its kin.
    #[inline]
    pub fn reported_bounds(self, slot: Slot) -> Rect {
        self.world.instances.reported_bounds_at(slot, self.world.instances.noted_position(slot), self.world.rules)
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

    #[inline]
    pub fn any(self, probe: &Probe) -> bool {
        self.find(probe, Wanted::Any).is_some()
    }

    /// Something that is touched, of the first target that has any.
    #[inline]
    pub fn find(self, probe: &Probe, wanted: Wanted) -> Option<Hit> {
        self.targets.iter().find_map(|&target| self.find_one(probe, target, wanted))
    }

    /// The same, for an instance as it would be at a position.
    pub fn find_at(self, slot: Slot, position: [f32; 2], wanted: Wanted) -> Option<Hit> {
        let placed = Placed::new(self.world, slot, position);
        self.targets.iter().find_map(|&target| {
            placed
                .find(target, wanted)
                .unwrap_or_else(|| self.find_one(&self.instance_at(slot, position), target, wanted))
        })
    }

    /// Whether an instance's bounding box intersects that of any other in the targets, which must be families.
    #[inline(always)]
    pub(crate) fn is_near_any(self, slot: Slot) -> bool {
        let is_other =
            |other: Candidate| if other.slot == slot { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        for &target in self.targets {
            let CollisionTarget::Family(family) = target else { return true };
            let index = self.world.instances.index_to_search(IndexId::of(family));
            if index.is_some_and(|index| index.search(self.bounds(slot), is_other).is_break()) {
                return true;
            }
        }
        false
    }

    /// The same for the boxes in a snapshot.
    #[inline(always)]
    pub(crate) fn is_near_in(self, snapshot: &Snapshot, slot: Slot) -> bool {
        let is_other = |key| if Slot::of_key(key) == slot { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        snapshot.search(self.bounds(slot), is_other).is_break()
    }

    /// Adds everything touched to an empty list, once each: instances from the oldest, then tile maps.
    #[inline]
    pub fn all(self, probe: &Probe, hits: &mut Vec<Hit>) {
        for &target in self.targets {
            self.search(probe, target, &mut Results::All(hits));
        }
        if hits.len() > 1 {
            hits.sort_unstable_by_key(|hit| hit.age(self.world));
            hits.dedup();
        }
    }

    #[inline(always)]
    fn find_one(&self, probe: &Probe, target: CollisionTarget, wanted: Wanted) -> Option<Hit> {
        let mut best = Best::new(wanted);
        self.search(probe, target, &mut Results::One(&mut best));
        best.hit
    }

    fn search(&self, probe: &Probe, target: CollisionTarget, results: &mut Results) {
        let (hit, is_touched) = match target {
            CollisionTarget::Family(family) => return self.search_index(probe, IndexId::of(family), results),
            CollisionTarget::Solids => return self.search_index(probe, IndexId::SOLIDS, results),
            CollisionTarget::Instance(slot) => (Hit::Instance(slot), self.touches_instance(probe, slot)),
            CollisionTarget::Tilemap(id) => (Hit::Tilemap(id), self.touches_tiles(probe, id)),
        };
        if is_touched {
            let _ = results.add(hit, 0);
        }
    }

    #[inline(always)]
    fn search_index(&self, probe: &Probe, id: IndexId, results: &mut Results) {
        let Some(index) = self.world.instances.index_to_search(id) else { return };
        let reach = probe.shape.reach();
        let mut search_area = |area| self.search_area(probe, reach, index, area, results);
        let _ = match probe.shape {
            Shape::Line(..) => probe.shape.areas(index.count() / TESTS_PER_SEARCH).try_for_each(search_area),
            _ => search_area(reach),
        };
    }

    #[inline(never)]
    fn search_area(
        &self,
        probe: &Probe,
        reach: Rect,
        index: &InstanceIndex,
        area: Rect,
        results: &mut Results,
    ) -> ControlFlow<()> {
        index.search(
            area,
            #[inline(always)]
            |candidate| {
                let slot = candidate.slot;
                let is_hit = probe.except != Some(slot)
                    && candidate.bounds.intersects(reach)
                    && results.would_take(index.serial(slot))
                    && self.touches(probe, candidate, index.is_plain(slot));
                if is_hit { results.add(Hit::Instance(slot), index.serial(slot)) } else { ControlFlow::Continue(()) }
            },
        )
    }

    #[inline(never)]
    fn touches_instance(&self, probe: &Probe, slot: Slot) -> bool {
        let (instances, bounds) = (&self.world.instances, self.bounds(slot));
        let is_candidate = instances.state(slot) == State::Active && probe.except != Some(slot) && !bounds.is_empty();
        is_candidate
            && bounds.intersects(probe.shape.reach())
            && self.touches(probe, Candidate { slot, bounds }, instances.is_filled(slot))
    }

    #[inline(never)]
    fn touches(&self, probe: &Probe, Candidate { slot, bounds }: Candidate, is_filled: bool) -> bool {
        let (instances, rules) = (&self.world.instances, self.world.rules);
        let is_apart = probe.except.is_some_and(|asker| self.world.are_apart(asker, slot))
            || self.space.is_some_and(|space| space != self.world.space(slot));
        if is_apart || self.heap.is_long_overdue() {
            false
        } else if !probe.is_precise || is_filled {
            probe.shape.overlaps_in_reach(&Body::filled(bounds), rules)
        } else {
            probe.shape.overlaps_in_reach(&instances.body_at(slot, instances.noted_position(slot), rules), rules)
        }
    }

    #[inline(never)]
    fn touches_tiles(&self, probe: &Probe, id: ElementId) -> bool {
        let tiles = self.world.tiles(&self.world.room.layers, id).filter(|_| !self.heap.is_long_overdue());
        tiles.is_some_and(|tiles| tiles.touch(probe, self.world.rules))
    }
}
