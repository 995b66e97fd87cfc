// Runs the camera and the HUD, and brings the player back at the last beacon.

#event properties
parent_index = obj_scene;

#event other_room_start
global.crystals_in_cave = instance_number(obj_crystal);
if (global.continuing != undefined) {
    global.crystals = keep_only(obj_crystal, global.continuing.crystals_left);
    obj_player.x = global.continuing.x;
    obj_player.y = global.continuing.y;
    global.continuing = undefined;
}
checkpoint = { x: obj_player.x, y: obj_player.y };
focus_x = obj_player.x;
focus_y = obj_player.y;

#event step
if (!instance_exists(obj_player) && input_confirm()) {
    instance_create_layer(checkpoint.x, checkpoint.y, "Instances", obj_player);
}

#event step_end
// The camera eases towards a point a little ahead of the player.
if (instance_exists(obj_player)) {
    focus_x = lerp(focus_x, obj_player.x + obj_player.facing * 36, 0.07);
    focus_y = lerp(focus_y, obj_player.y - 20, 0.07);
}
var _left = round(clamp(focus_x - SCREEN_WIDTH / 2, 0, room_width - SCREEN_WIDTH));
var _top = round(clamp(focus_y - SCREEN_HEIGHT / 2, 0, room_height - SCREEN_HEIGHT));
camera_set_view_pos(view_camera[0], _left, _top);

// The more a background moves with the camera, the further away it looks.
layer_x("Near", round(_left * 0.5));
layer_y("Near", round(_top * 0.85));
layer_x("Far", round(_left * 0.8));
layer_y("Far", round(_top * 0.95));

#event draw_gui
var _oil = instance_exists(obj_player) ? obj_player.oil : 0;
draw_sprite(spr_lamp, 0, 6, 6);
draw_healthbar(18, 9, 68, 13, _oil * 100, #463a68, #d8444c, GOLD, 0, true, true);
draw_sprite(spr_crystal, 0, SCREEN_WIDTH - 44, 11);
draw_label(SCREEN_WIDTH - 36, 6, $"{global.crystals}/{global.crystals_in_cave}", fa_left);

if (!instance_exists(obj_player)) draw_banner(50, "YOUR LAMP WENT OUT", "PRESS SPACE TO TRY AGAIN");
