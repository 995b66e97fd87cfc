// Keeps the score, runs the camera and the HUD, and offers another try.

#event create
max_hearts = 4;
hearts = max_hearts;
pearls = 0;
particles = part_system_create();
part_system_depth(particles, -5000);

#event other_room_start
if (global.continuing != undefined) {
    pearls = keep_only(obj_pearl, global.continuing.pearls_left);
    global.continuing = undefined;
}

#event cleanup
part_system_destroy(particles);

#event step
if (hearts == 0 && input_confirm()) fade_to(room);

#event step_end
with (obj_player) {
    var _left = clamp(round(x) - SCREEN_WIDTH / 2, 0, room_width - SCREEN_WIDTH);
    var _top = clamp(round(y) - 16 - SCREEN_HEIGHT / 2, -32, room_height - SCREEN_HEIGHT);
    camera_set_view_pos(view_camera[0], _left, _top);
}

#event draw_gui
for (var _i = 0; _i < max_hearts; _i++) {
    draw_sprite(spr_heart, _i < hearts, 6 + _i * 10, 7);
}
var _total = pearls + instance_number(obj_pearl);
for (var _i = 0; _i < _total; _i++) {
    draw_sprite(spr_pearl_icon, _i < pearls, SCREEN_WIDTH - 5 - (_total - _i) * 11, 6);
}

if (hearts == 0) {
    draw_banner(110, "ONE SOGGY CAT", "PRESS SPACE TO TRY AGAIN");
} else if (pearls == _total && !obj_lighthouse.lit) {
    draw_prompt(164, "NOW TO THE LIGHTHOUSE!");
}
