// One of these in each level runs the camera and the HUD, and offers another try.

#event properties
title:string = "";

#event create
acorns = 0; // Found in this try. They count once the goal is reached.
title_time = 150;
particles = part_system_create();
part_system_depth(particles, -20);
if (room != rm_meadow) write_save({ level: room_get_name(room), acorns: global.acorns });

#event cleanup
part_system_destroy(particles);

#event step
title_time = max(title_time - 1, 0);
if (!instance_exists(obj_player) && input_confirm()) fade_to(room);

#event step_end
if (!instance_exists(obj_player)) exit;

var _left = clamp(obj_player.x - SCREEN_WIDTH / 2, 0, room_width - SCREEN_WIDTH);
camera_set_view_pos(view_camera[0], _left, room_height - SCREEN_HEIGHT);

// The more a background moves with the camera, the further away it looks.
layer_x("Forest", round(_left * 0.6));
layer_x("Mountains", round(_left * 0.85));
layer_x("Clouds", round(_left * 0.95 - current_time / 400));

#event draw_gui
var _hearts = instance_exists(obj_player) ? obj_player.hearts : 0;
for (var _i = 0; _i < MAX_HEARTS; _i++) {
    draw_sprite(spr_heart, _i < _hearts, 6 + _i * 10, 7);
}
draw_sprite(spr_acorn, 0, SCREEN_WIDTH - 28, 11);
draw_label(SCREEN_WIDTH - 20, 6, global.acorns + acorns, fa_left);

if (_hearts == 0) {
    draw_banner(64, "OH, NUTS!", "PRESS SPACE TO TRY AGAIN");
} else if (title_time > 0) {
    draw_label(SCREEN_WIDTH / 2, min(title_time - 12, 6), title, fa_center, GOLD);
}
