#event properties
sprite_index = spr_player_down;
mask_index = spr_feet;
parent_index = obj_actor;

#event create
event_inherited();
show_debug_message("The end: the light is back");
delete_save();

#event step
z = floor_z + abs(sin(current_time / 200)) * 8; // Jumping for joy.
if (input_confirm()) fade_to(rm_isles);

#event step_end
depth = -1000;

#event draw
event_inherited();

// Dusk: multiply all that has been drawn by violet. The lighthouse's beam comes later, and stays bright.
var _dusk = #9080c8;
gpu_set_blendmode_ext(bm_dest_colour, bm_zero);
draw_rectangle_colour(0, 0, room_width, room_height, _dusk, _dusk, _dusk, _dusk, false);
gpu_set_blendmode(bm_normal);

#event draw_gui
draw_label(SCREEN_WIDTH / 2, 62, "THE LIGHT IS BACK!", fa_center, GOLD);
draw_label(SCREEN_WIDTH / 2, 78, "SAIL HOME SAFELY");
draw_prompt(168, "PRESS SPACE TO PLAY AGAIN");
