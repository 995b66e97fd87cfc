#event create
alarm[0] = 1;
alarm[1] = 60 * game_get_speed(gamespeed_fps);

function gap_to_next_apple() {
    var _apple = instance_nearest(x, room_height * 100, obj_apple);
    return _apple == noone ? 0 : _apple.x - x;
}

#event step
x += basket_speed() * (keyboard_check(vk_right) - keyboard_check(vk_left));

#event alarm_0
instance_create_depth(random(room_width), 0, 0, obj_apple);
alarm[0] = 40;

#event alarm_1
game_end();
