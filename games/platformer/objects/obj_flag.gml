// The goal of a level.

#event properties
sprite_index = spr_flag;

#event create
reached = false;

#event collision:obj_player
if (reached) exit;

reached = true;
global.acorns += obj_level.acorns;
obj_level.acorns = 0;
show_debug_message($"Cleared {room_get_name(room)}: acorns {global.acorns}, hearts {other.hearts}");
audio_play_sound(snd_goal, 1, false);
burst(other.x, other.y - 16, global.sparkle, 24);
fade_to(room_next(room));
