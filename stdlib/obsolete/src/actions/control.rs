//! The actions that ask a question or run other code.

use std::cmp::Ordering;

use gimlet_vm::{Context, Result, Value, builtin, forward};
use gimlet_world::World;

use super::{at_x, at_y, own};

/// Write `if (value)`.
#[builtin]
fn action_if(value: bool) -> bool {
    value
}

/// Use `==`, `<`, `>`, `<=` or `>=`, which are the operations 0 to 4.
#[builtin]
fn action_if_variable(vm: &mut Context, variable: Value, value: Value, operation: i32) -> Result<bool> {
    let order = match (variable.as_str(), value.as_str()) {
        (Some(variable), Some(value)) => variable.cmp(value),
        (None, None) => match variable.to_real()? - value.to_real()? {
            difference if difference.abs() <= vm.settings.epsilon => Ordering::Equal,
            difference => difference.total_cmp(&0.0),
        },
        _ => return Ok(false),
    };
    Ok(match operation {
        1 => order.is_lt(),
        2 => order.is_gt(),
        3 => order.is_le(),
        4 => order.is_ge(),
        _ => order.is_eq(),
    })
}

/// Write `room != room_last`.
#[builtin]
fn action_if_next_room(world: &World) -> bool {
    world.rooms.current().and_then(|room| world.rooms.after(room, 1)).is_some()
}

/// Write `room != room_first`.
#[builtin]
fn action_if_previous_room(world: &World) -> bool {
    world.rooms.current().and_then(|room| world.rooms.after(room, -1)).is_some()
}

forward! { |vm|
    action_if_empty(x: f64, y: f64, check_all: bool) =>
        place_free(at_x(vm, x)?, at_y(vm, y)?) if !check_all, place_empty(at_x(vm, x)?, at_y(vm, y)?) if check_all;
    /// Use `place_free` or `place_empty`.
    action_if_collision(x, y, check_all) => action_if_empty(x, y, check_all) as is_empty => !is_empty.to_bool()?;
    action_if_object(object, x: f64, y: f64) => place_meeting(at_x(vm, x)?, at_y(vm, y)?, object);
    action_if_number(object, number, operation) =>
        instance_number(object) as count, action_if_variable(count, number, operation);
    action_if_dice(sides) => random(sides) as thrown => thrown.to_real()? < 1.0;
    action_if_question(question) => show_question(question);
    action_if_mouse(button) => mouse_check_button(button);
    action_if_aligned(hsnap, vsnap) => place_snapped(hsnap, vsnap);
    action_if_sound(sound) => audio_is_playing(sound);
    /// Compare `score`.
    action_if_score(value, operation) => action_if_variable(own(vm, "score")?, value, operation);
    /// Compare `lives`.
    action_if_life(value, operation) => action_if_variable(own(vm, "lives")?, value, operation);
    /// Compare `health`.
    action_if_health(value, operation) => action_if_variable(own(vm, "health")?, value, operation);

    action_inherited() => event_inherited();
    action_execute_script(script, first, second, third, fourth, fifth) =>
        script_execute(script, first, second, third, fourth, fifth) if script.as_number().is_none_or(|number| number >= 0.0);
}
