// The goal. It lights up when the player brings it every pearl.

#event properties
sprite_index = spr_lighthouse;
parent_index = obj_obstacle;
lit:bool = false;

#event step
if (lit || instance_exists(obj_pearl) || !instance_exists(obj_player)) exit;

if (distance_to_object(obj_player) < 6 && obj_player.z >= z) {
    lit = true;
    show_debug_message($"Lit the lighthouse: hearts {obj_level.hearts}");
    audio_play_sound(snd_light, 1, false);
    burst(x, y - z - 44, global.shine, 30);
    alarm[0] = 90;
}

#event alarm0
fade_to(rm_ending);

#event draw
draw_sprite(sprite_index, lit, x, y - z);

#event draw_end
if (!lit) exit;

// A beam that turns, seen from the side. Added to the picture, its black end fades to nothing.
var _lamp_y = y - z - 44;
var _end_x = x + dcos(current_time / 16) * 260;
gpu_set_blendmode(bm_add);
draw_triangle_colour(x, _lamp_y, _end_x, _lamp_y - 30, _end_x, _lamp_y + 30, #c0a040, c_black, c_black, false);
draw_circle_colour(x, _lamp_y, 20, #c0a040, c_black, false);
gpu_set_blendmode(bm_normal);
