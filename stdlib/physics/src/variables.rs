//! The `phy_` variables. For an instance with no body they are `undefined`.

use gimlet_physics::{Body, BodyKind, Contact, Point};
use gimlet_stdlib_engine::arguments::caller;
use gimlet_system::Clock;
use gimlet_vm::{Context, Result, This, setter, variable};
use gimlet_world::World;

use crate::arguments::Real;
use crate::state::{Physics, body_id, follow, no_body};

/// The x of the instance's body. Setting it moves the body at once.
#[variable]
fn phy_position_x(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.position()[0])
}

#[setter(phy_position_x)]
fn set_phy_position_x(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.set_position([value.0, body.position()[1]]))
}

/// The x of the body before the last step.
#[variable]
fn phy_position_xprevious(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.previous[0])
}

#[setter(phy_position_xprevious)]
fn set_phy_position_xprevious(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.previous[0] = value.0)
}

/// The body's velocity along x, in pixels a second.
#[variable]
fn phy_linear_velocity_x(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.velocity()[0])
}

#[setter(phy_linear_velocity_x)]
fn set_phy_linear_velocity_x(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.set_velocity([value.0, body.velocity()[1]]))
}

/// The body's velocity along x, in pixels a frame.
#[variable]
fn phy_speed_x(physics: &Physics, world: &World, clock: &Clock, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.velocity()[0] / clock.speed() as f32)
}

#[setter(phy_speed_x)]
fn set_phy_speed_x(vm: &mut Context, this: This, value: Real) -> Result<()> {
    let rate = vm.state.get::<Clock>().speed() as f32;
    change(vm, this, |body| body.set_velocity([value.0 * rate, body.velocity()[1]]))
}

/// The x in the room of the body's centre of mass.
#[variable]
fn phy_com_x(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.centre_of_mass()[0])
}

/// The y of the instance's body. Setting it moves the body at once.
#[variable]
fn phy_position_y(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.position()[1])
}

#[setter(phy_position_y)]
fn set_phy_position_y(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.set_position([body.position()[0], value.0]))
}

/// The y of the body before the last step.
#[variable]
fn phy_position_yprevious(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.previous[1])
}

#[setter(phy_position_yprevious)]
fn set_phy_position_yprevious(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.previous[1] = value.0)
}

/// The body's velocity along y, in pixels a second.
#[variable]
fn phy_linear_velocity_y(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.velocity()[1])
}

#[setter(phy_linear_velocity_y)]
fn set_phy_linear_velocity_y(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.set_velocity([body.velocity()[0], value.0]))
}

/// The body's velocity along y, in pixels a frame.
#[variable]
fn phy_speed_y(physics: &Physics, world: &World, clock: &Clock, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.velocity()[1] / clock.speed() as f32)
}

#[setter(phy_speed_y)]
fn set_phy_speed_y(vm: &mut Context, this: This, value: Real) -> Result<()> {
    let rate = vm.state.get::<Clock>().speed() as f32;
    change(vm, this, |body| body.set_velocity([body.velocity()[0], value.0 * rate]))
}

/// The y in the room of the body's centre of mass.
#[variable]
fn phy_com_y(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(|body| body.centre_of_mass()[1])
}

/// The body's speed, in pixels a frame.
#[variable]
fn phy_speed(physics: &Physics, world: &World, clock: &Clock, this: This) -> Option<f32> {
    physics
        .body(world, this)
        .map(|body| body.velocity().map(|part| part * part).iter().sum::<f32>().sqrt() / clock.speed() as f32)
}

/// The body's angle in degrees, clockwise.
#[variable]
fn phy_rotation(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(Body::rotation)
}

#[setter(phy_rotation)]
fn set_phy_rotation(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.set_rotation(value.0))
}

/// How fast the body turns, in degrees a second.
#[variable]
fn phy_angular_velocity(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(Body::angular_velocity)
}

#[setter(phy_angular_velocity)]
fn set_phy_angular_velocity(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.set_angular_velocity(value.0))
}

/// How quickly the body slows down.
#[variable]
fn phy_linear_damping(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(Body::linear_damping)
}

#[setter(phy_linear_damping)]
fn set_phy_linear_damping(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.set_linear_damping(value.0))
}

/// How quickly the body stops turning.
#[variable]
fn phy_angular_damping(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(Body::angular_damping)
}

#[setter(phy_angular_damping)]
fn set_phy_angular_damping(vm: &mut Context, this: This, value: Real) -> Result<()> {
    change(vm, this, |body| body.set_angular_damping(value.0))
}

/// Whether the body is kept from turning.
#[variable]
fn phy_fixed_rotation(physics: &Physics, world: &World, this: This) -> Option<bool> {
    physics.body(world, this).map(Body::has_fixed_rotation)
}

#[setter(phy_fixed_rotation)]
fn set_phy_fixed_rotation(vm: &mut Context, this: This, value: bool) -> Result<()> {
    change(vm, this, |body| body.set_fixed_rotation(value))
}

/// Whether the body is kept from passing through other dynamic bodies when it is fast.
#[variable]
fn phy_bullet(physics: &Physics, world: &World, this: This) -> Option<bool> {
    physics.body(world, this).map(Body::is_bullet)
}

#[setter(phy_bullet)]
fn set_phy_bullet(vm: &mut Context, this: This, value: bool) -> Result<()> {
    change(vm, this, |body| body.set_bullet(value))
}

/// Whether the body takes part in the physics world.
#[variable]
fn phy_active(physics: &Physics, world: &World, this: This) -> Option<bool> {
    physics.body(world, this).map(Body::is_active)
}

#[setter(phy_active)]
fn set_phy_active(vm: &mut Context, this: This, value: bool) -> Result<()> {
    change(vm, this, |_| {})?;
    let (physics, world) = vm.state.many::<(Physics, World)>();
    if let Some(simulation) = &mut physics.simulation {
        simulation.set_active(body_id(world, caller(world, this)?), value);
    }
    Ok(())
}

/// The body's mass, in kilograms.
#[variable]
fn phy_mass(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(Body::mass)
}

/// How much the body resists being turned.
#[variable]
fn phy_inertia(physics: &Physics, world: &World, this: This) -> Option<f32> {
    physics.body(world, this).map(Body::inertia)
}

/// Whether forces and collisions move the body.
#[variable]
fn phy_dynamic(physics: &Physics, world: &World, this: This) -> Option<bool> {
    physics.body(world, this).map(|body| body.kind() == BodyKind::Dynamic)
}

/// Whether the body moves, but only at the speed that it is given.
#[variable]
fn phy_kinematic(physics: &Physics, world: &World, this: This) -> Option<bool> {
    physics.body(world, this).map(|body| body.kind() == BodyKind::Kinematic)
}

/// Whether the body has come to rest, and is not being simulated.
#[variable]
fn phy_sleeping(physics: &Physics, world: &World, this: This) -> Option<bool> {
    physics.body(world, this).map(|body| !body.is_awake())
}

/// How many points of contact the running collision event has. A sensor has none.
#[variable]
fn phy_collision_points(physics: &Physics, world: &World, this: This) -> usize {
    contact(physics, world, this).map_or(0, |contact| contact.points().len())
}

/// The x of each point of contact, in a collision event.
#[variable]
fn phy_collision_x(physics: &Physics, world: &World, this: This, index: usize) -> Option<f32> {
    contact(physics, world, this).map(|contact| point(contact, index).0[0])
}

/// The x of the normal at each point of contact, in a collision event.
#[variable]
fn phy_col_normal_x(physics: &Physics, world: &World, this: This, index: usize) -> Option<f32> {
    contact(physics, world, this).map(|contact| point(contact, index).1[0])
}

/// The y of each point of contact, in a collision event.
#[variable]
fn phy_collision_y(physics: &Physics, world: &World, this: This, index: usize) -> Option<f32> {
    contact(physics, world, this).map(|contact| point(contact, index).0[1])
}

/// The y of the normal at each point of contact, in a collision event.
#[variable]
fn phy_col_normal_y(physics: &Physics, world: &World, this: This, index: usize) -> Option<f32> {
    contact(physics, world, this).map(|contact| point(contact, index).1[1])
}

/// Changes the body of `self`, and has the instance follow at once. With no body it only warns, since GameMaker goes on.
fn change(vm: &mut Context, this: This, edit: impl FnOnce(&mut Body)) -> Result<()> {
    let (physics, world) = vm.state.many::<(Physics, World)>();
    let slot = caller(world, this)?;
    match physics.simulation.as_mut().and_then(|simulation| simulation.body_mut(body_id(world, slot))) {
        Some(body) => {
            edit(body);
            follow(world, slot, body);
        }
        None => vm.warn(|_| no_body()),
    }
    Ok(())
}

fn contact<'a>(physics: &'a Physics, world: &World, This(this): This) -> Option<&'a Contact> {
    let id = body_id(world, world.instances.owning(this)?);
    physics.contact.as_ref().filter(|contact| contact.bodies.contains(&id))
}

/// A point and its normal. Beyond the last they are 0.
fn point(contact: &Contact, index: usize) -> (Point, Point) {
    contact.points().get(index).map_or(([0.0; 2], [0.0; 2]), |&point| (point, contact.normal))
}
