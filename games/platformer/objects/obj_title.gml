#event properties
sprite_index = spr_player_idle;

#event create
audio_play_sound(mus_theme, 10, true);
instance_create_depth(0, 0, -10001, obj_pause);
save = read_save();

#event step
if (input_confirm()) fade_to(rm_meadow);
if (save != undefined && input_continue() && !instance_exists(obj_fade)) {
    global.acorns = save.acorns;
    fade_to(asset_get_index(save.level));
}

#event draw_gui
draw_sprite(spr_logo, 0, SCREEN_WIDTH / 2, 38 + round(sin(current_time / 400) * 2));
draw_label(SCREEN_WIDTH / 2, 62, "GATHER ACORNS ON YOUR WAY HOME");
draw_prompt(100, "PRESS SPACE");
if (save != undefined) draw_label(SCREEN_WIDTH / 2, 114, "OR C TO CONTINUE");
draw_label(SCREEN_WIDTH / 2, 168, "ARROWS: RUN    SPACE: JUMP    P: PAUSE");
