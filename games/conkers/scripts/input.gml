// The controls, on the keyboard and on the first gamepad. The sling and the buttons read the mouse themselves.

function input_held(_key, _button) {
    return keyboard_check(_key) || gamepad_button_check(0, _button);
}

function input_pressed(_key, _button) {
    return keyboard_check_pressed(_key) || gamepad_button_check_pressed(0, _button);
}

function input_confirm() {
    return input_pressed(vk_space, gp_face1) || keyboard_check_pressed(vk_enter);
}
