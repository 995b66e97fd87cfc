#event properties
sprite_index = spr_exit;
parent_index = obj_glow;
light_radius = 120;
light_colour = #605030;

#event collision:obj_player
other.oil = 1;
if (!instance_exists(obj_fade)) {
    audio_play_sound(snd_exit, 1, false);
    fade_to(rm_ending);
}
