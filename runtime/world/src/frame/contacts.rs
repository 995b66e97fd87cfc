//! Collision events: once a frame for each overlapping pair, for whichever of the two has an event for the other.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use gimlet_collision::{Rect, Rules};
use gimlet_project::{Event, ObjectId};
use gimlet_vm::{Result, Vm, prefetch};

use crate::events;
use crate::hooks::Hooks;
use crate::instances::{Slot, Ticket};
use crate::objects::{Family, Objects};
use crate::turns::{Queue, Turns};
use crate::{CollisionTarget, Hit, World};

/// An object with collision events, and what they are for.
#[derive(Debug)]
pub(crate) struct Seeker {
    object: ObjectId,
    families: Vec<Family>,
}

impl Seeker {
    pub fn all(objects: &Objects) -> Rc<[Self]> {
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for event in objects.events() {
            if let Event::Collision(target) = event {
                objects.having(event).for_each(|object| families.entry(object).or_default().push(Family::Of(target)));
            }
        }
        families.into_iter().map(|(object, families)| Self { object, families }).collect()
    }
}

/// What one object's instances look for, and room for what they find.
#[derive(Default)]
struct Search {
    /// Those that have active instances.
    families: Vec<Family>,
    targets: Vec<CollisionTarget>,
    hits: Vec<Hit>,
}

impl Search {
    /// Brings the snapshots up to date, and makes a target of each family that has none.
    #[inline]
    fn prepare(&mut self, vm: &mut Vm) {
        World::collisions(vm, &[]);
        let World { instances, rules, .. } = World::of_mut(vm);
        instances.update_snapshots(*rules);
        let indexed = self.families.iter().copied().filter(|&family| instances.snapshot(family).is_none());
        self.targets.clear();
        self.targets.extend(indexed.map(CollisionTarget::Family));
    }

    /// Passes over the instances at the front of a queue whose bounding boxes meet none that they look for.
    #[inline(never)]
    fn skip_idle(&mut self, vm: &mut Vm, queue: &mut Queue) {
        self.prepare(vm);
        let collisions = World::collisions(vm, &self.targets);
        let instances = &collisions.world().instances;
        let snapshots = || self.families.iter().filter_map(|&family| instances.snapshot(family));
        if let ([_], Some(snapshot)) = (&self.families[..], snapshots().next()) {
            return queue.skip_while(instances, |slot| !collisions.is_near_in(snapshot, slot));
        }
        queue.skip_while(instances, |slot| {
            !collisions.is_near_any(slot) && !snapshots().any(|snapshot| collisions.is_near_in(snapshot, slot))
        });
    }

    /// Finds all that an instance overlaps, oldest first, and gives its bounding box.
    fn find_all(&mut self, vm: &mut Vm, slot: Slot) -> Rect {
        self.prepare(vm);
        let World { instances, rules, .. } = World::of(vm);
        let bounds = instances.bounds(slot, *rules);
        for snapshot in self.families.iter().filter_map(|&family| instances.snapshot(family)) {
            let _ = snapshot.search(bounds, |key| {
                self.targets.push(CollisionTarget::Instance(Slot::of_key(key)));
                ControlFlow::<()>::Continue(())
            });
        }
        let collisions = World::collisions(vm, &self.targets);
        self.hits.clear();
        collisions.all(&collisions.instance(slot), &mut self.hits);
        bounds
    }
}

pub fn run_collision_events(vm: &mut Vm) -> Result<()> {
    let outcome = give_turns(vm);
    World::of_mut(vm).instances.end_snapshots();
    outcome
}

fn give_turns(vm: &mut Vm) -> Result<()> {
    let world = World::of(vm);
    let (seekers, mut turns, established) = (Rc::clone(&world.seekers), Turns::new(world), Turns::new(world));
    let mut search = Search::default();
    for seeker in &*seekers {
        let instances = &World::of(vm).instances;
        search.families.clear();
        search.families.extend(seeker.families.iter().copied().filter(|&family| instances.count(family) > 0));
        let Some(last) = instances.tickets_of(seeker.object).last().filter(|_| !search.families.is_empty()) else {
            continue;
        };
        let slot = last.slot();
        let usual = World::collisions(vm, &[]).bounds(slot);
        let World { instances, rules, .. } = World::of_mut(vm);
        search.families.iter().for_each(|&family| instances.take_snapshot(family, usual, *rules));

        let mut queue = turns.queue(vm, seeker.object);
        loop {
            search.skip_idle(vm, &mut queue);
            let Some((slot, _)) = queue.next(vm, Event::Collision(seeker.object)) else { break };
            meet_all(vm, slot, &established, &mut search)?;
            vm.check_frame_time()?;
        }
    }
    Ok(())
}

/// Runs the events for everything that one instance overlaps, oldest first.
#[inline(never)]
fn meet_all(vm: &mut Vm, slot: Slot, established: &Turns, search: &mut Search) -> Result<()> {
    let mut last_met: Option<Ticket> = None;
    'search: loop {
        prefetch(&World::of(vm).instances[slot].solid);
        let (bounds, own) = (search.find_all(vm, slot), World::of(vm).instances.ticket(slot));
        for &hit in &search.hits {
            let Hit::Instance(other) = hit else { continue };
            let world = World::of(vm);
            let ticket = world.instances.ticket(other);
            prefetch(&world.instances[other].solid);
            if Some(ticket) <= last_met || !established.includes(ticket) || has_had_its_turn(world, other, slot) {
                continue;
            }
            // An earlier event may have moved or destroyed it.
            if last_met.replace(ticket).is_some() && !overlap(vm, slot, other) {
                continue;
            }
            meet(vm, slot, other)?;
            let collisions = World::collisions(vm, &[]);
            if collisions.world().pending.is_some() || !collisions.world().instances.is_active(own) {
                return Ok(());
            }
            if collisions.bounds(slot) != bounds {
                continue 'search;
            }
        }
        return Ok(());
    }
}

/// Whether `other` looked for `slot` earlier in this phase, and so has dealt with the pair.
fn has_had_its_turn(world: &World, other: Slot, slot: Slot) -> bool {
    let turn = |slot| (world.instances.object(slot), world.instances.ticket(slot));
    turn(other) < turn(slot) && world.handler(turn(other).0, Event::Collision(turn(slot).0)).is_some()
}

fn overlap(vm: &mut Vm, slot: Slot, other: Slot) -> bool {
    let targets = [CollisionTarget::Instance(other)];
    let collisions = World::collisions(vm, &targets);
    collisions.any(&collisions.instance(slot))
}

fn meet(vm: &mut Vm, first: Slot, second: Slot) -> Result<()> {
    let is_solid = |vm: &Vm| [first, second].iter().any(|&slot| World::of(vm).instances[slot].solid);
    if is_solid(vm) {
        set_back(vm, [first, second])?;
    }
    // The second has its event even if the first has just destroyed either of them.
    for (slot, other) in [(first, second), (second, first)] {
        let instances = &World::of(vm).instances;
        let (event, other) = (Event::Collision(instances.object(other)), instances.variables(other));
        events::perform(vm, slot, event, Some(other))?;
    }
    if World::of(vm).rules == Rules::Compatible && is_solid(vm) {
        [first, second].into_iter().for_each(|slot| World::of_mut(vm).instances.advance(slot));
        if overlap(vm, first, second) {
            set_back(vm, [first, second])?;
        }
    }
    Ok(())
}

fn set_back(vm: &mut Vm, pair: [Slot; 2]) -> Result<()> {
    pair.into_iter().try_for_each(|slot| {
        let instances = &mut World::of_mut(vm).instances;
        instances.move_to(slot, instances.previous(slot));
        (Hooks::of(vm).set_back)(vm, slot)
    })
}
