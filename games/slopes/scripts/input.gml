// The controls, on the keyboard and on the first gamepad.

/// Returns -1 for left, 1 for right and 0 for neither.
function input_x() {
    var _stick = gamepad_axis_value(0, gp_axislh);
    var _left = keyboard_check(vk_left) || keyboard_check(ord("A")) || gamepad_button_check(0, gp_padl);
    var _right = keyboard_check(vk_right) || keyboard_check(ord("D")) || gamepad_button_check(0, gp_padr);
    return (abs(_stick) > 0.4) ? sign(_stick) : _right - _left;
}

function input_jump_pressed() {
    return keyboard_check_pressed(vk_space) || gamepad_button_check_pressed(0, gp_face1);
}

function input_jump_held() {
    return keyboard_check(vk_space) || gamepad_button_check(0, gp_face1);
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
