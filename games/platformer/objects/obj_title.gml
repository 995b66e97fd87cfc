#event properties
sprite_index = spr_player_idle;

#event create
audio_play_sound(mus_theme, 10, true);

#event step
if (input_confirm()) fade_to(rm_meadow);

#event draw_gui
draw_sprite(spr_logo, 0, SCREEN_WIDTH / 2, 38 + round(sin(current_time / 400) * 2));
draw_label(SCREEN_WIDTH / 2, 62, "GATHER ACORNS ON YOUR WAY HOME");
draw_prompt(100, "PRESS SPACE");
draw_label(SCREEN_WIDTH / 2, 168, "ARROWS: RUN    SPACE: JUMP");
