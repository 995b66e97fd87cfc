#event properties
sprite_index = spr_player;

#event step
var _walk_speed = 3;

var _across = keyboard_check(vk_right) - keyboard_check(vk_left);
var _down = keyboard_check(vk_down) - keyboard_check(vk_up);
if (_across == 0 && _down == 0) exit;

// Move a pixel at a time, and each way separately, so as to slide along walls.
var _direction = point_direction(0, 0, _across, _down);
var _dx = lengthdir_x(1, _direction);
var _dy = lengthdir_y(1, _direction);
repeat (_walk_speed) {
    if (!place_meeting(x + _dx, y, obj_wall)) x += _dx;
    if (!place_meeting(x, y + _dy, obj_wall)) y += _dy;
}
