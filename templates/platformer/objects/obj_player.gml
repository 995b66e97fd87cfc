#event properties
sprite_index = spr_player;

#event create
hsp = 0;
vsp = 0;

#event step
var _run_speed = 3;
var _jump_speed = 9;
var _gravity = 0.5;

hsp = (keyboard_check(vk_right) - keyboard_check(vk_left)) * _run_speed;
vsp += _gravity;

var _on_ground = place_meeting(x, y + 1, obj_wall);
if (_on_ground && keyboard_check_pressed(vk_space)) vsp = -_jump_speed;

// Move a pixel at a time, and stop at a wall.
repeat (abs(hsp)) {
    if (place_meeting(x + sign(hsp), y, obj_wall)) break;
    x += sign(hsp);
}
repeat (ceil(abs(vsp))) {
    if (place_meeting(x, y + sign(vsp), obj_wall)) vsp = 0;
    y += sign(vsp);
}
