//! The work of physics in a frame. In a room with a physics world, it takes the place of speeds and masks.

use gimlet_physics::{Body, BodyKind, Contact, Simulation};
use gimlet_project::Event;
use gimlet_system::Clock;
use gimlet_vm::{Result, Vm};
use gimlet_world::instances::State;
use gimlet_world::{Hook, World, events};

use crate::state::{Physics, failure, follow, owner};

/// Whether the current room has a physics world.
pub fn is_running(vm: &Vm) -> bool {
    vm.state.get::<Physics>().simulation.is_some()
}

/// Moves instances along their paths, then steps the world and puts each instance where its body is.
pub fn step(vm: &mut Vm, follow_paths: Hook) -> Result<()> {
    carry_along_paths(vm, follow_paths)?;
    let (physics, world, clock) = vm.state.many::<(Physics, World, Clock)>();
    let Some(simulation) = &mut physics.simulation else { return Ok(()) };
    let destroyed: Vec<_> = simulation.bodies().map(Body::id).filter(|&id| owner(world, id).is_none()).collect();
    destroyed.into_iter().for_each(|id| simulation.remove_body(id));
    simulation.advance(clock.speed() as f32).map_err(failure)?;
    for body in simulation.bodies().filter(|_| !simulation.is_paused) {
        if let Some(slot) = owner(world, body.id()) {
            follow(world, slot, body);
        }
    }
    Ok(())
}

/// Runs the events for what has touched in this frame's steps.
pub fn run_collision_events(vm: &mut Vm) -> Result<()> {
    let contacts = vm.state.get_mut::<Physics>().simulation.as_mut().map(Simulation::take_contacts);
    for contact in contacts.unwrap_or_default() {
        if World::of(vm).pending().is_some() {
            break;
        }
        vm.state.get_mut::<Physics>().contact = Some(contact);
        let outcome = meet(vm, contact);
        vm.state.get_mut::<Physics>().contact = None;
        outcome.and_then(|()| vm.check_frame_time())?;
    }
    Ok(())
}

/// A path moves a body that is not dynamic.
fn carry_along_paths(vm: &mut Vm, follow_paths: Hook) -> Result<()> {
    let world = World::of(vm);
    let bodies = vm.state.get::<Physics>().simulation.iter().flat_map(Simulation::bodies);
    let placed = bodies.filter(|body| body.kind() != BodyKind::Dynamic).map(Body::id);
    let before: Vec<_> = placed.filter_map(|id| Some((id, world.instances.position(owner(world, id)?)))).collect();
    follow_paths(vm)?;
    let (physics, world) = vm.state.many::<(Physics, World)>();
    let Some(simulation) = &mut physics.simulation else { return Ok(()) };
    for (id, old) in before {
        let new = owner(world, id).map(|slot| world.instances.position(slot)).filter(|&new| new != old);
        if let Some(new) = new
            && let Some(body) = simulation.body_mut(id)
        {
            body.set_position(new);
        }
    }
    Ok(())
}

fn meet(vm: &mut Vm, contact: Contact) -> Result<()> {
    let is_active = |vm: &Vm, slot| World::of(vm).instances.state(slot) == State::Active;
    let pair = contact.bodies.map(|id| owner(World::of(vm), id).filter(|&slot| is_active(vm, slot)));
    let [Some(first), Some(second)] = pair else { return Ok(()) };
    // The second has its event even if the first has just destroyed itself, but not if it was destroyed.
    for (slot, other) in [(first, second), (second, first)] {
        if is_active(vm, slot) {
            let instances = &World::of(vm).instances;
            let (event, other) = (Event::Collision(instances.object(other)), instances.variables(other));
            events::perform(vm, slot, event, Some(other))?;
        }
    }
    Ok(())
}
