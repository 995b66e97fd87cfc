//! Instances that follow paths.

use gimlet_animation::{ConstantEnum, EndAction, Follower, PathId};
use gimlet_collision::Point;
use gimlet_project::Event;
use gimlet_stdlib_engine::arguments::caller;
use gimlet_vm::{
    Context, FromValue, Handle, HandleKind, Result, This, Value, Vm, builtin, constants, setter, variable,
};
use gimlet_world::instances::Slot;
use gimlet_world::{World, events};
use glam::{Vec2, Vec3Swizzles};

use super::Paths;
use crate::arguments::{Choice, Known};
use crate::attached::{Attached, attached_variables};

type Followers = Attached<Follower>;

constants! { ..EndAction::constants() }

pub fn install(vm: &mut Vm) {
    vm.state.insert(Followers::default());
}

/// Sets `path_positionprevious`.
pub fn remember_positions(vm: &mut Vm) -> Result<()> {
    vm.state.get_mut::<Followers>().items_mut().for_each(|follower| follower.previous_position = follower.position);
    Ok(())
}

/// Moves each instance that is on a path.
pub fn step(vm: &mut Vm) -> Result<()> {
    Followers::take_turns(vm, |follower| follower.path.is_some(), follow)
}

/// Undoes this frame's progress along the path, for an instance that has hit something solid.
pub fn set_back(vm: &mut Vm, slot: Slot) -> Result<()> {
    let (followers, world) = vm.state.many::<(Followers, World)>();
    if let Some(follower) = followers.existing(world.instances.variables(slot)) {
        follower.position = follower.previous_position;
    }
    Ok(())
}

/// The path that an instance follows, and where in the room it starts.
pub fn followed(vm: &Context, this: This) -> Option<(Handle, [f64; 2])> {
    let follower = Followers::read(vm, this);
    Some((HandleKind::Path.handle(follower.path?.0.cast_signed()), follower.anchor.into()))
}

/// Puts an instance back on what it [`followed`], without moving it.
pub fn resume(vm: &mut Context, this: This, path: Value, anchor: [f64; 2]) -> Result<()> {
    let path = Known::<PathId>::from_value(vm, &path).ok().and_then(|path| path.0);
    Followers::edit(vm, this, |follower| (follower.path, follower.anchor) = (path, anchor.into()))
}

/// Moves an instance along its path. That sets its direction, and takes the place of its speed.
fn follow(vm: &mut Vm, slot: Slot, This(this): This) -> Result<()> {
    let (followers, paths, world) = vm.state.many::<(Followers, Paths, World)>();
    let Some(follower) = followers.existing(this) else { return Ok(()) };
    let Some(path) = follower.path.and_then(|id| paths.all.get(id).ok()).filter(|path| path.length() > 0.0) else {
        return Ok(());
    };
    let has_ended = follower.advance(path);
    let place = follower.place(path).as_vec2();
    let step = (place - Vec2::from(this.position())).as_dvec2();
    world.instances.edit_motion(slot, |motion| {
        motion.set_velocity(Point::new(step.x, step.y));
        motion.set_speed(0.0);
    });
    world.instances.move_to(slot, place.into());
    if has_ended { events::perform(vm, slot, Event::PathEnded, None) } else { Ok(()) }
}

/// Sets this instance off along a path: where the path is if that is absolute, or else from where the instance is.
#[builtin]
fn path_start(
    vm: &mut Context,
    this: This,
    path: Known<PathId>,
    speed: f64,
    end_action: Choice<EndAction>,
    absolute: bool,
) -> Result<()> {
    let slot = caller(World::of(vm), this)?;
    let (paths, world) = vm.state.many::<(Paths, World)>();
    let Some((id, path)) = path.0.and_then(|id| Some((id, paths.all.get(id).ok().filter(|path| path.length() > 0.0)?)))
    else {
        return path_end(vm, this);
    };
    let anchor = if absolute { path.at(0.0).xy() } else { Vec2::from(this.0.position()).as_dvec2() };
    let started = Follower::start(id, speed, end_action.0, anchor);
    if absolute {
        world.instances.move_to(slot, started.place(path).as_vec2().into());
    }
    Followers::edit(vm, this, |follower| *follower = started)
}

/// Stops this instance from following its path.
#[builtin]
fn path_end(vm: &mut Context, this: This) -> Result<()> {
    Followers::edit(vm, this, |follower| follower.path = None)
}

/// The path that the instance is following, or -1.
#[variable]
fn path_index(vm: &Context, this: This) -> Known<PathId> {
    Known(Followers::read(vm, this).path)
}

/// How far along its path the instance is, from 0 to 1.
#[variable]
fn path_position(vm: &Context, this: This) -> f32 {
    Followers::read(vm, this).position as f32
}

#[setter(path_position)]
fn set_path_position(vm: &mut Context, this: This, value: f64) -> Result<()> {
    Followers::edit(vm, this, |follower| follower.position = value.clamp(0.0, 1.0))
}

/// What the instance does at the end of its path.
#[variable]
fn path_endaction(vm: &Context, this: This) -> i32 {
    Followers::read(vm, this).end_action as i32
}

#[setter(path_endaction)]
fn set_path_endaction(vm: &mut Context, this: This, Choice(value): Choice<EndAction>) -> Result<()> {
    Followers::edit(vm, this, |follower| follower.end_action = value)
}

attached_variables!(Follower {
    /// How far along its path the instance was when the frame began.
    path_positionprevious, set_path_positionprevious: f64 = previous_position;
    /// How fast the instance follows its path, in pixels a frame. A negative speed goes backwards.
    path_speed, set_path_speed: f64 = speed;
    /// How much the instance's path is enlarged, about its start.
    path_scale, set_path_scale: f64 = scale;
    /// How many degrees the instance's path is turned, about its start.
    path_orientation, set_path_orientation: f64 = orientation;
});
