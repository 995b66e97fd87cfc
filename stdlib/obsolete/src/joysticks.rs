//! The `joystick_` functions. Joysticks 1 and 2 are gamepads 0 and 1.

use gimlet_vm::{Result, Value, forward};

// The values of `gp_face1` and `gp_axislh`, which the other buttons and axes follow.
const FIRST_BUTTON: i32 = 32769;
const FIRST_AXIS: i32 = 32785;

/// The code of the key 5 on the numeric keypad.
const KEYPAD_CENTRE: f64 = 101.0;

fn pad(joystick: i32) -> i32 {
    joystick.saturating_sub(1)
}

/// -1, 0 or 1.
fn tilt(axis: Value) -> Result<f64> {
    Ok(axis.to_real()?.round().clamp(-1.0, 1.0))
}

/// Degrees clockwise from up, or -1, for a hat's bits: up, right, down and left from the lowest.
fn hat_angle(hat: Value) -> Result<i32> {
    let bits = hat.to_int64()?;
    Ok([1, 3, 2, 6, 4, 12, 8, 9].iter().position(|&known| known == bits).map_or(-1, |eighths| eighths as i32 * 45))
}

forward! { |_vm|
    joystick_exists(id: i32) => gamepad_is_connected(pad(id));
    joystick_name(id: i32) => gamepad_get_description(pad(id));
    joystick_axes(id: i32) => gamepad_axis_count(pad(id));
    joystick_buttons(id: i32) => gamepad_button_count(pad(id));
    joystick_has_pov(id: i32) => gamepad_hat_count(pad(id)) as count => count.to_bool()?;
    joystick_pov(id: i32) => gamepad_hat_value(pad(id), 0) as hat => hat_angle(hat)?;
    joystick_check_button(id: i32, button: i32) => gamepad_button_check(pad(id), FIRST_BUTTON + button.clamp(1, 32) - 1);
    joystick_xpos(id: i32) => gamepad_axis_value(pad(id), FIRST_AXIS);
    joystick_ypos(id: i32) => gamepad_axis_value(pad(id), FIRST_AXIS + 1);
    joystick_zpos | joystick_upos(id: i32) => gamepad_axis_value(pad(id), FIRST_AXIS + 2);
    joystick_rpos | joystick_vpos(id: i32) => gamepad_axis_value(pad(id), FIRST_AXIS + 3);
    joystick_direction(id: i32) =>
        gamepad_axis_value(pad(id), FIRST_AXIS) as across,
        gamepad_axis_value(pad(id), FIRST_AXIS + 1) as down
        => KEYPAD_CENTRE + tilt(across)? - 3.0 * tilt(down)?;
}
