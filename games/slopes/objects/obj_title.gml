#event properties
sprite_index = spr_player_idle;
parent_index = obj_scene;

#event other_room_start
instance_create_depth(x, y, depth, obj_glow, { light_radius: 100, light_colour: #a06818 });
audio_play_sound(mus_theme, 10, true);
instance_create_depth(0, 0, -10001, obj_pause);
save = read_save();

#event step
if (input_confirm()) fade_to(rm_cave);
if (save != undefined && input_continue() && !instance_exists(obj_fade)) {
    global.continuing = save;
    fade_to(rm_cave);
}

#event draw_gui
draw_sprite(spr_logo, 0, SCREEN_WIDTH / 2, 38);
draw_label(SCREEN_WIDTH / 2, 62, "FIND THE WAY OUT. BEACONS REFILL YOUR LAMP");
draw_prompt(104, "PRESS SPACE");
if (save != undefined) draw_label(SCREEN_WIDTH / 2, 118, "OR C TO CONTINUE");
draw_label(SCREEN_WIDTH / 2, 168, "ARROWS: RUN    SPACE: JUMP    P: PAUSE");
