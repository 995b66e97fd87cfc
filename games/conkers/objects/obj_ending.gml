// Counts the stars, under a shower of conkers.

#event properties
parent_index = obj_scene;

#event create
event_inherited();
stars = array_reduce(global.levels, function(_sum, _level) { return _sum + _level.stars; }, 0);
frames = 0;
show_debug_message($"The end: {stars} of 9 stars");

#event step
if (!is_playing()) exit;
if (++frames mod 8 == 0 && frames < 400) instance_create_depth(20 + frames * 13 mod 280, -8, depth, obj_conker);
if (input_confirm() || mouse_check_button_pressed(mb_left)) fade_to(rm_title);

#event draw_gui
if (global.menu != undefined) exit;
draw_sprite_stretched(spr_panel, 0, 88, 44, 144, 62);
draw_label(160, 53, "THE HARVEST IS IN!", GOLD);
draw_sprite(spr_star, 1, 136, 74);
draw_label(147, 70, $"{stars} OF 9", CREAM, fa_left);
draw_label(160, 87, "SPACE: TITLE SCREEN");
