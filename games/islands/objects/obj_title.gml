#event properties
sprite_index = spr_player_down;
mask_index = spr_feet;
parent_index = obj_actor;

#event create
event_inherited();
image_speed = 0;
audio_play_sound(mus_theme, 10, true);
instance_create_depth(0, 0, -10001, obj_pause);
save = read_save();

#event step
if (input_confirm()) fade_to(rm_isles);
if (save != undefined && input_continue() && !instance_exists(obj_fade)) {
    global.continuing = save;
    fade_to(rm_isles);
}

#event draw_gui
draw_sprite(spr_logo, 0, 124, 26 + round(sin(current_time / 500) * 2));
draw_label(124, 48, "BRING EVERY PEARL TO THE LIGHTHOUSE");
draw_prompt(92, "PRESS SPACE");
if (save != undefined) draw_label(SCREEN_WIDTH / 2, 106, "OR C TO CONTINUE");
draw_label(SCREEN_WIDTH - 8, 168, "ARROWS: WALK    SPACE: JUMP    P: PAUSE", fa_right);
