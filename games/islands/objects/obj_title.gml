#event properties
sprite_index = spr_player_down;
mask_index = spr_feet;
parent_index = obj_actor;

#event create
event_inherited();
image_speed = 0;
audio_play_sound(mus_theme, 10, true);

#event step
if (input_confirm()) fade_to(rm_isles);

#event draw_gui
draw_sprite(spr_logo, 0, 124, 26 + round(sin(current_time / 500) * 2));
draw_label(124, 48, "BRING EVERY PEARL TO THE LIGHTHOUSE");
draw_prompt(92, "PRESS SPACE");
draw_label(SCREEN_WIDTH - 8, 168, "ARROWS: WALK    SPACE: JUMP", fa_right);
