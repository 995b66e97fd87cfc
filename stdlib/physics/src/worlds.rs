//! Making a room's physics world, and its settings.

use gimlet_physics::Simulation;
use gimlet_vm::{Result, builtin};

use crate::arguments::Real;
use crate::state::{Physics, failure};

/// Gives the room a physics world, with a scale in metres a pixel. If it has one, this sets its scale.
#[builtin]
fn physics_world_create(physics: &mut Physics, scale: Real) -> Result<()> {
    match &mut physics.simulation {
        Some(simulation) => simulation.set_scale(scale.0).map_err(failure)?,
        None => physics.simulation = Some(Simulation::new(scale.0).map_err(failure)?),
    }
    physics.running()?.update_speed = None;
    Ok(())
}

/// Sets gravity, in metres a second squared.
#[builtin]
fn physics_world_gravity(physics: &mut Physics, x: Real, y: Real) -> Result<()> {
    physics.running().map(|simulation| simulation.set_gravity([x.0, y.0]))
}

/// Sets how many steps the physics world takes in a second. It takes at least one a frame.
#[builtin]
fn physics_world_update_speed(physics: &mut Physics, speed: Real) -> Result<()> {
    physics.running().map(|simulation| simulation.update_speed = Some(speed.0))
}

/// Sets how many passes the solver makes in each step.
#[builtin]
fn physics_world_update_iterations(physics: &mut Physics, iterations: i32) -> Result<()> {
    physics.running().map(|simulation| simulation.iterations = iterations)
}

/// Pauses or resumes the room's physics world.
#[builtin]
fn physics_pause_enable(physics: &mut Physics, pause: bool) -> Result<()> {
    physics.running().map(|simulation| simulation.is_paused = pause)
}

/// Sets whether physics calls that have no effect give a warning.
#[builtin]
fn physics_debug(physics: &mut Physics, enable: bool) {
    physics.is_debugging = enable;
}

// The flags of liquid particles, which Gimlet lacks.
gimlet_vm::constants! {
    phy_particle_flag_water = 0, phy_particle_flag_zombie = 2, phy_particle_flag_wall = 4, phy_particle_flag_spring = 8,
    phy_particle_flag_elastic = 16, phy_particle_flag_viscous = 32, phy_particle_flag_powder = 64,
    phy_particle_flag_tensile = 128, phy_particle_flag_colourmixing = 256, phy_particle_flag_colormixing = 256,
    phy_particle_group_flag_solid = 1, phy_particle_group_flag_rigid = 2,
    phy_particle_data_flag_typeflags = 1, phy_particle_data_flag_position = 2, phy_particle_data_flag_velocity = 4,
    phy_particle_data_flag_colour = 8, phy_particle_data_flag_color = 8, phy_particle_data_flag_category = 16,
}
