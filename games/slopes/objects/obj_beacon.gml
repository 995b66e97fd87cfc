// Fills the player's lamp, and is where the player comes back after losing.

#event properties
sprite_index = spr_beacon;
parent_index = obj_glow;
light_radius = 24;
light_colour = #a06020;
lit:bool = false;

#event step
if (!lit) exit;

light_radius = lerp(light_radius, 90, 0.1);
if (irandom(7) == 0) burst(x, y - 16, global.ember, 1);

#event collision:obj_player
other.oil = 1;
if (lit) exit;

lit = true;
obj_level.checkpoint = { x: x, y: y };
write_save({ x: x, y: y, crystals_left: places_of(obj_crystal) });
show_debug_message($"Lit the beacon at {x}, {y}: crystals {global.crystals}");
audio_play_sound(snd_beacon, 1, false);
burst(x, y - 12, global.ember, 24);

#event draw
draw_self();
if (lit) draw_sprite(spr_flame, current_time div 80, x, y - 8);
