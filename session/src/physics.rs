//! The parts of a frame that physics takes over. Without the `physics` feature, no room has a physics world.

use gimlet_stdlib_animation::paths;
use gimlet_vm::{Result, Vm};
use gimlet_world::frame as world;

#[cfg(not(feature = "physics"))]
pub(crate) use self::absent::{end_game, enter_room, give_body, install, leave_room, reload};
#[cfg(feature = "physics")]
pub(crate) use gimlet_stdlib_physics::{end_game, enter_room, give_body, install, leave_room, reload};

/// Moves instances by their bodies, or else by their speeds.
pub(crate) fn move_instances(vm: &mut Vm) -> Result<()> {
    #[cfg(feature = "physics")]
    if gimlet_stdlib_physics::is_running(vm) {
        return gimlet_stdlib_physics::step(vm, paths::step);
    }
    world::apply_forces(vm)?;
    paths::step(vm)?;
    world::apply_speeds(vm)
}

/// Finds collisions by fixtures, or else by masks.
pub(crate) fn run_collision_events(vm: &mut Vm) -> Result<()> {
    #[cfg(feature = "physics")]
    if gimlet_stdlib_physics::is_running(vm) {
        return gimlet_stdlib_physics::run_collision_events(vm);
    }
    world::run_collision_events(vm)
}

#[cfg(not(feature = "physics"))]
mod absent {
    use gimlet_project::Project;
    use gimlet_vm::{Error, Result, Vm};
    use gimlet_world::World;
    use gimlet_world::instances::Slot;

    pub(crate) use self::leave_room as end_game;

    pub(crate) fn enter_room(vm: &mut Vm) -> Result<()> {
        if World::of(vm).room.physics.is_some() {
            vm.warn(|_| Error::new("this is a physics room, and Gimlet was built without its `physics` feature"));
        }
        Ok(())
    }

    pub(crate) fn leave_room(_: &mut Vm) -> Result<()> {
        Ok(())
    }

    pub(crate) fn give_body(_: &mut Vm, _: Slot) -> Result<()> {
        Ok(())
    }

    pub(crate) fn install(_: &mut Vm) {}

    pub(crate) fn reload(_: &mut Vm, _: &Project) {}
}
