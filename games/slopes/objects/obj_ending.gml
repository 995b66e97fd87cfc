#event properties
sprite_index = spr_player_idle;
parent_index = obj_scene;

#event other_room_start
show_debug_message($"The end: out with {global.crystals} of {global.crystals_in_cave} crystals");
delete_save();

#event step
if (input_confirm()) {
    reset_progress();
    fade_to(rm_cave);
}

#event draw
draw_self();
for (var _i = 0; _i < global.crystals; _i++) {
    var _angle = current_time / 30 + _i * 360 / global.crystals;
    draw_sprite(spr_crystal, 0, x + round(lengthdir_x(32, _angle)), y - 32 + round(lengthdir_y(10, _angle)));
}

#event draw_gui
draw_label(SCREEN_WIDTH / 2, 24, "DAYLIGHT AT LAST!", fa_center, GOLD);
draw_label(SCREEN_WIDTH / 2, 40, $"YOU FOUND {global.crystals} OF {global.crystals_in_cave} CRYSTALS");
draw_prompt(168, "PRESS SPACE TO PLAY AGAIN");
