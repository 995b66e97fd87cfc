//! Collision events: once a frame for each overlapping pair, for whichever of the two has an event for the other.

use std::collections::BTreeMap;
use std::rc::Rc;

use gimlet_collision::Rules;
use gimlet_project::{Event, ObjectId};
use gimlet_vm::{Result, Vm, prefetch};

use crate::events::{self, Turns};
use crate::hooks::Hooks;
use crate::instances::{Slot, Ticket};
use crate::objects::{Family, Objects};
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

pub fn run_collision_events(vm: &mut Vm) -> Result<()> {
    let world = World::of(vm);
    let (seekers, mut turns, established) = (Rc::clone(&world.seekers), Turns::new(world), Turns::new(world));
    let (mut targets, mut hits) = (Vec::new(), Vec::new());
    for seeker in &*seekers {
        let instances = &World::of(vm).instances;
        targets.clear();
        targets.extend(
            seeker.families.iter().copied().filter(|&family| instances.count(family) > 0).map(CollisionTarget::Family),
        );
        if targets.is_empty() {
            continue;
        }
        let mut queue = turns.queue(vm, seeker.object);
        loop {
            let collisions = World::collisions(vm, &targets);
            queue.skip_while(&collisions.world().instances, |slot| !collisions.is_near_any(slot));
            let Some((slot, _)) = queue.next(vm, Event::Collision(seeker.object)) else { break };
            meet_all(vm, slot, &targets, &established, &mut hits)?;
            vm.check_frame_time()?;
        }
    }
    Ok(())
}

/// Runs the events for everything that one instance overlaps, oldest first. `hits` is only a buffer.
#[inline(never)]
fn meet_all(
    vm: &mut Vm,
    slot: Slot,
    targets: &[CollisionTarget],
    established: &Turns,
    hits: &mut Vec<Hit>,
) -> Result<()> {
    let mut last_met: Option<Ticket> = None;
    'search: loop {
        let collisions = World::collisions(vm, targets);
        prefetch(&collisions.world().instances[slot].solid);
        hits.clear();
        collisions.all(&collisions.instance(slot), hits);
        if hits.is_empty() {
            return Ok(());
        }
        let (own, bounds) = (collisions.world().instances.ticket(slot), collisions.bounds(slot));
        for &hit in &*hits {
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
