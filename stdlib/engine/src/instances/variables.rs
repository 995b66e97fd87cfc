//! The built-in variables of an instance, other than those about its sprite. The VM itself has `x`, `y` and `id`.

use gimlet_collision::Point;
use gimlet_project::Space;
use gimlet_vm::{Context, Error, FromValue, HandleKind, Result, This, Value, builtin, setter, variable};
use gimlet_world::World;
use gimlet_world::instances::{Instance, LayerOrDepth};

use super::instance_variables;
use crate::arguments::{InstanceLayer, Layer, caller, edit_caller, handle};

instance_variables! {
    /// The object that the instance is of.
    object_index: Value = |world, slot| handle(HandleKind::Object, Some(world.instances.object(slot).0));
    /// The x at which the instance was created.
    xstart: f32 = |world, slot| world.instances[slot].start[0],
        set |edit, x| edit.fields(|it| it.start[0] = x);
    /// The y at which the instance was created.
    ystart: f32 = |world, slot| world.instances[slot].start[1],
        set |edit, y| edit.fields(|it| it.start[1] = y);
    /// The instance's x when this frame began.
    xprevious: f32 = |world, slot| world.instances.previous(slot)[0],
        set |edit, x| edit.ending_loans(|all, slot| all.set_previous(slot, [x, all.previous(slot)[1]]));
    /// The instance's y when this frame began.
    yprevious: f32 = |world, slot| world.instances.previous(slot)[1],
        set |edit, y| edit.ending_loans(|all, slot| all.set_previous(slot, [all.previous(slot)[0], y]));
    /// How many pixels the instance moves to the right in each frame.
    hspeed: f64 = |world, slot| world.instances[slot].motion().velocity().x,
        set |edit, x| edit.motion(|motion| motion.set_velocity(Point { x, ..motion.velocity() }));
    /// How many pixels the instance moves down in each frame.
    vspeed: f64 = |world, slot| world.instances[slot].motion().velocity().y,
        set |edit, y| edit.motion(|motion| motion.set_velocity(Point { y, ..motion.velocity() }));
    /// How many pixels the instance moves along its direction in each frame.
    speed: f64 = |world, slot| world.instances[slot].motion().speed(),
        set |edit, speed| edit.motion(|motion| motion.set_speed(speed));
    /// The direction of the instance's speed, in degrees anticlockwise from the right.
    direction: f64 = |world, slot| world.instances[slot].motion().direction(),
        set |edit, direction| edit.motion(|motion| motion.set_direction(direction));
    /// How much speed the instance loses in each frame.
    friction: f32 = |world, slot| world.instances[slot].motion().friction,
        set |edit, friction| edit.motion(|motion| motion.friction = friction);
    /// How much speed the instance gains along `gravity_direction` in each frame.
    gravity: f32 = |world, slot| world.instances[slot].motion().gravity,
        set |edit, gravity| edit.motion(|motion| motion.gravity = gravity);
    /// The direction of the instance's gravity. 270 is down.
    gravity_direction: f32 = |world, slot| world.instances[slot].motion().gravity_direction,
        set |edit, direction| edit.motion(|motion| motion.gravity_direction = direction);
    /// Whether the instance is drawn and has its draw events.
    visible: bool = |world, slot| world.instances[slot].visible,
        set |edit, visible| edit.fields(|it| it.visible = visible);
    /// Whether instances that collide with this one are put back before their collision events.
    solid: bool = |world, slot| world.instances[slot].is_solid(),
        set |edit, solid| edit.ending_loans(|all, slot| all.set_solid(slot, solid));
    /// Whether the instance stays when the room changes.
    persistent: bool = |world, slot| world.instances[slot].persistent,
        set |edit, persistent| edit.fields(|it| it.persistent = persistent);
    /// How far back the instance is drawn. Changing it takes the instance off its layer, unless that is a UI layer.
    depth: f32 = |world, slot| world.depth(slot), set |edit, depth| edit.set_depth(depth);
    /// Whether the instance is on a UI layer.
    on_ui_layer: bool = |world, slot| world.space(slot) != Space::Room;
    /// The `colspace` member for the room or the kind of UI layer that the instance is in.
    collision_space: u8 = |world, slot| world.space(slot) as u8;
    /// The layer that the instance is on, or -1 if it has only a depth.
    layer: Value = |world, slot| Layer::value(match world.instances[slot].layer_or_depth() {
        LayerOrDepth::Layer(layer) => Some(layer),
        LayerOrDepth::Depth(_) => None,
    });
}

#[setter(layer)]
fn set_layer(vm: &mut Context, this: This, value: Value) -> Result<()> {
    let slot = caller(World::of(vm), this)?;
    // Copying the layer of an instance that has only a depth changes nothing.
    if value.as_number() != Some(-1.0) {
        let InstanceLayer(layer) = InstanceLayer::from_value(vm, &value)?;
        World::of_mut(vm).instances.set_layer_or_depth(slot, LayerOrDepth::Layer(layer));
    }
    Ok(())
}

/// The frames left until each of the instance's 12 alarm events. It is -1 for an alarm that is off.
#[variable]
fn alarm(world: &World, this: This, index: usize) -> Result<i32> {
    world.instances[caller(world, this)?].alarms().get(index).copied().ok_or_else(|| no_alarm(index))
}

#[setter(alarm)]
fn set_alarm(vm: &mut Context, this: This, index: usize, frames: i32) -> Result<()> {
    let set = |instance: &mut Instance| instance.alarms_mut().get_mut(index).map(|alarm| *alarm = frames);
    edit_caller(vm, this)?.fields(set).ok_or_else(|| no_alarm(index))
}

/// Gives the frames left on one of the instance's alarms.
#[builtin]
fn alarm_get(world: &World, this: This, index: usize) -> Result<i32> {
    alarm(world, this, index)
}

/// Sets one of the instance's alarms to go off after some frames.
#[builtin]
fn alarm_set(vm: &mut Context, this: This, index: usize, frames: i32) -> Result<()> {
    set_alarm(vm, this, index, frames)
}

fn no_alarm(index: usize) -> Error {
    Error::new(format!("there is no alarm {index}: they go from 0 to {}", Instance::ALARMS - 1))
}
