#event properties
sprite_index = spr_acorn;

#event create
image_index = (x div 16) mod image_number; // Neighbours bob one after another.

#event collision:obj_player
obj_level.acorns += 1;
audio_play_sound(snd_acorn, 1, false);
burst(x, y, global.sparkle, 6);
instance_destroy();
