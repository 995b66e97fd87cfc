#event properties
sprite_index = spr_player;

#event create
randomize();
clicks = [];

#event step
x += keyboard_check(vk_right) * irandom_range(1, 4) + gamepad_axis_value(0, gp_axislh);
if (mouse_check_button_pressed(mb_left)) array_push(clicks, mouse_x, choose("a", "b", "c"), random(1));

#event keypress:L
show_saves();

#event game_end
date_set_timezone(timezone_utc);
show_debug_message([x, clicks, keyboard_string, current_time, date_get_year(date_current_datetime())]);
