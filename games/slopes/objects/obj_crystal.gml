#event properties
sprite_index = spr_crystal;
parent_index = obj_glow;
light_colour = #306878;

#event collision:obj_player
global.crystals += 1;
audio_play_sound(snd_crystal, 1, false);
burst(x, y, global.glint, 8);
instance_destroy();
