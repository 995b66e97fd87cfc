//! The bodies that instances get from their objects' settings.

use std::rc::Rc;

use gimlet_physics::{BodyId, Fixture, FixtureId, Material, Point, Shape};
use gimlet_project::{ObjectId, PhysicsShape, Project};
use gimlet_vm::{Error, Result, Vm};
use gimlet_world::World;
use gimlet_world::instances::{Look, Slot, Ticket};
use gimlet_world::objects::Family;

use crate::state::{Classes, Physics, body_id, object_of, owner};

/// An object's own fixture is the first that its instance gets.
const OWN_FIXTURE: FixtureId = FixtureId(0);

/// Gives an instance its object's body, unless it has it already. A body from an object that it has changed from goes.
pub fn give_body(vm: &mut Vm, slot: Slot) -> Result<()> {
    let (physics, world) = vm.state.many::<(Physics, World)>();
    let Some(simulation) = &mut physics.simulation else { return Ok(()) };
    let id = body_id(world, slot);
    if simulation.body(id).map(object_of) != Some(world.instances.object(slot)) {
        simulation.remove_body(id);
        bind_own_fixture(vm, slot);
    }
    Ok(())
}

/// Follows an edit of the game. Bodies keep their motion and their joints.
pub fn reload(vm: &mut Vm, old: &Project) {
    let new = Rc::clone(vm.state.get::<Rc<Project>>());
    let (physics, world) = vm.state.many::<(Physics, World)>();
    physics.classes = Classes::default();
    for body in physics.simulation.iter_mut().chain(physics.kept.values_mut()).flat_map(|world| world.bodies_mut()) {
        body.set_class(physics.classes.of(world, object_of(body)));
    }
    let (Some(simulation), Some(room)) = (&mut physics.simulation, world.rooms.current()) else { return };
    let mut rescaled = Vec::new();
    if let Some((was, now)) = old.rooms.get(room).zip(new.rooms.get(room)) {
        if was.physics.gravity != now.physics.gravity {
            simulation.set_gravity(now.physics.gravity);
        }
        let before: rustc_hash::FxHashMap<_, _> = was.instances.iter().map(|was| (was.id, was.placement)).collect();
        for placed in &now.instances {
            let (id, placement) = (BodyId(placed.id.cast_signed()), placed.placement);
            let was = before.get(&placed.id).filter(|&&was| was != placement);
            if let Some((was, body)) = was.zip(simulation.body_mut(id)) {
                body.set_position(placement.position);
                body.set_rotation(-placement.angle);
                rescaled.extend(owner(world, id).filter(|_| was.scale != placement.scale));
            }
        }
    }
    let is_stale = |&slot: &Slot| {
        let (object, look) = (world.instances.object(slot), world.instances[slot].look());
        let was_known = old.objects.get(object).is_some();
        was_known && (rescaled.contains(&slot) || own_fixture(old, object, look) != own_fixture(&new, object, look))
    };
    let stale: Vec<_> = world.instances.present(Family::All).map(Ticket::slot).filter(is_stale).collect();
    stale.into_iter().for_each(|slot| replace_own_fixture(vm, slot, old));
}

fn replace_own_fixture(vm: &mut Vm, slot: Slot, old: &Project) {
    let (physics, world, new) = vm.state.many::<(Physics, World, Rc<Project>)>();
    let (id, object) = (body_id(world, slot), world.instances.object(slot));
    let Some(simulation) = &mut physics.simulation else { return };
    if !new.objects[object].uses_physics {
        return simulation.remove_body(id);
    }
    if let Some(body) = simulation.body_mut(id) {
        if own_fixture(old, object, world.instances[slot].look()).is_some() {
            body.remove_fixture(OWN_FIXTURE);
        }
        body.set_linear_damping(new.objects[object].physics.linear_damping);
        body.set_angular_damping(new.objects[object].physics.angular_damping);
    }
    bind_own_fixture(vm, slot);
}

/// A shape that cannot be made, as with a scale of 0, is a warning.
fn bind_own_fixture(vm: &mut Vm, slot: Slot) {
    let (physics, world, project) = vm.state.many::<(Physics, World, Rc<Project>)>();
    let object = world.instances.object(slot);
    let Some((fixture, offset)) = own_fixture(project, object, world.instances[slot].look()) else { return };
    if let Err(error) = physics.bind(world, slot, &fixture, offset) {
        let problem = format!("this `{}` gets no physics body, because {error}", project.objects[object].name);
        vm.warn(|_| Error::new(problem));
    }
}

/// The fixture and its offset, stretched as the instance is. As in GameMaker, there is none without a sprite.
fn own_fixture(project: &Project, object: ObjectId, look: &Look) -> Option<(Fixture, Point)> {
    let object = project.objects.get(object).filter(|object| object.uses_physics)?;
    let (settings, sprite) = (&object.physics, &project.sprites[object.sprite?]);
    let [origin, scale] = [sprite.origin.map(|side| side as f32), look.scale];
    let local = |[x, y]: Point| [(x - origin[0]) * scale[0], (y - origin[1]) * scale[1]];
    let circle =
        |centre, radius: f32| (Shape::Circle { radius: radius * scale[0].abs().min(scale[1].abs()) }, local(centre));
    let bounds = sprite.bbox;
    let half = [bounds.right - bounds.left, bounds.bottom - bounds.top].map(|side| (side + 1) as f32 / 2.0);
    let middle = [bounds.left as f32 + half[0], bounds.top as f32 + half[1]];
    let (shape, offset) = match &settings.shape {
        PhysicsShape::None => return None,
        PhysicsShape::Box => (Shape::Box { half_size: [half[0] * scale[0], half[1] * scale[1]] }, local(middle)),
        PhysicsShape::FittedCircle => circle(middle, half[0].min(half[1])),
        PhysicsShape::Circle { centre, radius } => circle(*centre, *radius),
        PhysicsShape::Polygon(points) => (Shape::Polygon(points.iter().copied().map(local).collect()), [0.0; 2]),
    };
    let fixture = Fixture {
        shape,
        material: Material {
            density: settings.density,
            friction: settings.friction,
            restitution: settings.restitution,
        },
        group: settings.group,
        is_sensor: settings.sensor,
        is_kinematic: settings.kinematic,
        is_awake: settings.awake,
        linear_damping: settings.linear_damping,
        angular_damping: settings.angular_damping,
    };
    Some((fixture, offset))
}
