//! Pushing the calling instance's body, and setting its mass.

use gimlet_vm::{Result, This, builtin};
use gimlet_world::World;

use crate::arguments::Real;
use crate::state::Physics;

/// Applies a force, in newtons, at a point in the room for the next step.
#[builtin]
fn physics_apply_force(
    physics: &mut Physics,
    world: &World,
    this: This,
    x: Real,
    y: Real,
    x_force: Real,
    y_force: Real,
) -> Result<()> {
    physics.own_body(world, this).map(|body| body.apply_force([x.0, y.0], [x_force.0, y_force.0]))
}

/// Applies an impulse, in newton-seconds, at a point in the room.
#[builtin]
fn physics_apply_impulse(
    physics: &mut Physics,
    world: &World,
    this: This,
    x: Real,
    y: Real,
    x_impulse: Real,
    y_impulse: Real,
) -> Result<()> {
    physics.own_body(world, this).map(|body| body.apply_impulse([x.0, y.0], [x_impulse.0, y_impulse.0]))
}

/// Applies a force whose point and direction turn with the instance.
#[builtin]
fn physics_apply_local_force(
    physics: &mut Physics,
    world: &World,
    this: This,
    x: Real,
    y: Real,
    x_force: Real,
    y_force: Real,
) -> Result<()> {
    physics
        .own_body(world, this)
        .map(|body| body.apply_force(body.room_point([x.0, y.0]), body.room_vector([x_force.0, y_force.0])))
}

/// Applies an impulse whose point and direction turn with the instance.
#[builtin]
fn physics_apply_local_impulse(
    physics: &mut Physics,
    world: &World,
    this: This,
    x: Real,
    y: Real,
    x_impulse: Real,
    y_impulse: Real,
) -> Result<()> {
    physics
        .own_body(world, this)
        .map(|body| body.apply_impulse(body.room_point([x.0, y.0]), body.room_vector([x_impulse.0, y_impulse.0])))
}

/// Applies a clockwise torque for the next step.
#[builtin]
fn physics_apply_torque(physics: &mut Physics, world: &World, this: This, torque: Real) -> Result<()> {
    physics.own_body(world, this).map(|body| body.apply_torque(torque.0))
}

/// Applies a clockwise angular impulse.
#[builtin]
fn physics_apply_angular_impulse(physics: &mut Physics, world: &World, this: This, impulse: Real) -> Result<()> {
    physics.own_body(world, this).map(|body| body.apply_angular_impulse(impulse.0))
}

/// Sets the instance's mass, centre of mass and inertia, in place of those that its fixtures give.
#[builtin]
fn physics_mass_properties(
    physics: &mut Physics,
    world: &World,
    this: This,
    mass: Real,
    centre_x: Real,
    centre_y: Real,
    inertia: Real,
) -> Result<()> {
    physics.own_body(world, this).map(|body| body.set_mass(mass.0, [centre_x.0, centre_y.0], inertia.0))
}
