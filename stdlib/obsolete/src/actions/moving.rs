//! The actions that move, jump, follow paths and step towards points.

use gimlet_vm::{Context, Result, Value, forward};
use gimlet_world::World;

use super::{at_x, at_y, choose, is_relative, offset, own, this};

/// The direction of each arrow of the Move Fixed action, from the bottom left. The middle one stops.
const ARROWS: [Option<f64>; 9] =
    [Some(225.0), Some(270.0), Some(315.0), Some(180.0), None, Some(0.0), Some(135.0), Some(90.0), Some(45.0)];

/// The direction and the speed for one of the arrows that have a 1 in `pressed`.
fn pick_motion(vm: &mut Context, pressed: Value, speed: f64) -> Result<(f64, f64)> {
    let marks = pressed.as_str().unwrap_or_default().bytes();
    let arrows: Vec<_> = ARROWS.into_iter().zip(marks).filter(|&(_, mark)| mark == b'1').collect();
    Ok(match choose(vm, &arrows) {
        Some((Some(direction), _)) => (direction, offset(vm, "speed", speed)?),
        Some((None, _)) => (0.0, 0.0),
        None => (own(vm, "direction")?, own(vm, "speed")?),
    })
}

/// Where an instance that is leaving the room along one axis comes back in, just out of sight.
fn wrapped(vm: &mut Context, axis: usize) -> Result<f64> {
    let [position, speed, size] = [["x", "hspeed", "sprite_width"], ["y", "vspeed", "sprite_height"]][axis];
    let (position, speed, size) = (own(vm, position)?, own(vm, speed)?, own(vm, size)?.abs());
    let side = f64::from(World::of(vm).room.size[axis]);
    Ok(match position {
        ..0.0 if speed < 0.0 => position + side + size,
        _ if position >= side && speed > 0.0 => position - side - size,
        _ => position,
    })
}

forward! { |vm|
    action_move(directions, speed: f64) where (direction, speed) = pick_motion(vm, directions, speed)? =>
        motion_set(direction, speed);
    action_set_motion(direction, speed) =>
        motion_set(direction, speed) if !is_relative(vm), motion_add(direction, speed) if is_relative(vm);
    action_move_point(x: f64, y: f64, speed) => move_towards_point(at_x(vm, x)?, at_y(vm, y)?, speed);
    /// Set `hspeed`.
    action_set_hspeed(speed: f64) => variable_instance_set(this(vm), "hspeed", offset(vm, "hspeed", speed)?);
    /// Set `vspeed`.
    action_set_vspeed(speed: f64) => variable_instance_set(this(vm), "vspeed", offset(vm, "vspeed", speed)?);
    /// Set `gravity_direction` and `gravity`.
    action_set_gravity(direction: f64, amount: f64) =>
        variable_instance_set(this(vm), "gravity_direction", offset(vm, "gravity_direction", direction)?),
        variable_instance_set(this(vm), "gravity", offset(vm, "gravity", amount)?);
    /// Set `friction`.
    action_set_friction(amount: f64) => variable_instance_set(this(vm), "friction", offset(vm, "friction", amount)?);
    /// Write `hspeed = -hspeed`.
    action_reverse_xdir() => variable_instance_set(this(vm), "hspeed", -own(vm, "hspeed")?);
    /// Write `vspeed = -vspeed`.
    action_reverse_ydir() => variable_instance_set(this(vm), "vspeed", -own(vm, "vspeed")?);

    /// Set `x` and `y`.
    action_move_to(x: f64, y: f64) =>
        variable_instance_set(this(vm), "x", at_x(vm, x)?), variable_instance_set(this(vm), "y", at_y(vm, y)?);
    /// Set `x` and `y` to `xstart` and `ystart`.
    action_move_start() =>
        variable_instance_set(this(vm), "x", own(vm, "xstart")?), variable_instance_set(this(vm), "y", own(vm, "ystart")?);
    action_move_random(hsnap, vsnap) => move_random(hsnap, vsnap);
    action_snap(hsnap, vsnap) => move_snap(hsnap, vsnap);
    /// Use `move_wrap`.
    action_wrap(axes: i32) =>
        variable_instance_set(this(vm), "x", wrapped(vm, 0)?) if axes != 1,
        variable_instance_set(this(vm), "y", wrapped(vm, 1)?) if axes != 0;
    action_move_contact(direction, maximum, against_all: bool) =>
        move_contact_solid(direction, maximum) if !against_all, move_contact_all(direction, maximum) if against_all;
    action_bounce(precise, against_all: bool) =>
        move_bounce_solid(precise) if !against_all, move_bounce_all(precise) if against_all;

    action_path(path, speed, end_action, absolute) => path_start(path, speed, end_action, absolute);
    action_path_end() => path_end();
    /// Set `path_position`.
    action_path_position(position: f64) =>
        variable_instance_set(this(vm), "path_position", offset(vm, "path_position", position)?);
    /// Set `path_speed`.
    action_path_speed(speed: f64) => variable_instance_set(this(vm), "path_speed", offset(vm, "path_speed", speed)?);
    action_linear_step(x: f64, y: f64, speed, check_all) => mp_linear_step(at_x(vm, x)?, at_y(vm, y)?, speed, check_all);
    action_potential_step(x: f64, y: f64, speed, check_all) =>
        mp_potential_step(at_x(vm, x)?, at_y(vm, y)?, speed, check_all);
}
