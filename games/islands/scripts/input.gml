// The controls, on the keyboard and on the first gamepad.

/// Whether an arrow key, the letter that stands for it or a button of the pad is down.
function input_held(_arrow, _letter, _button) {
    return keyboard_check(_arrow) || keyboard_check(ord(_letter)) || gamepad_button_check(0, _button);
}

/// Returns the direction to walk in, in degrees, or undefined for none.
function input_direction() {
    var _x = input_held(vk_right, "D", gp_padr) - input_held(vk_left, "A", gp_padl);
    var _y = input_held(vk_down, "S", gp_padd) - input_held(vk_up, "W", gp_padu);
    _x += gamepad_axis_value(0, gp_axislh);
    _y += gamepad_axis_value(0, gp_axislv);
    return (point_distance(0, 0, _x, _y) > 0.4) ? point_direction(0, 0, _x, _y) : undefined;
}

function input_jump_pressed() {
    return keyboard_check_pressed(vk_space) || gamepad_button_check_pressed(0, gp_face1);
}

function input_confirm() {
    return input_jump_pressed() || keyboard_check_pressed(vk_enter) || gamepad_button_check_pressed(0, gp_start);
}

function input_continue() {
    return keyboard_check_pressed(ord("C")) || gamepad_button_check_pressed(0, gp_face3);
}

function input_pause() {
    var _key = keyboard_check_pressed(vk_escape) || keyboard_check_pressed(ord("P"));
    return _key || gamepad_button_check_pressed(0, gp_select);
}

function input_quit() {
    return keyboard_check_pressed(ord("Q")) || gamepad_button_check_pressed(0, gp_face4);
}

function input_fullscreen() {
    return keyboard_check_pressed(ord("F"));
}
