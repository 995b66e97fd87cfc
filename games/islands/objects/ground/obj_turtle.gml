// A stepping stone that dives now and then.

#event properties
sprite_index = spr_turtle;
parent_index = obj_ground;
angle:real = 0;

#event step_begin
angle += 1.25;
top = clamp(6 + dsin(angle) * 10, -3, 4);

#event draw
// It fades into the water as it sinks, which is the warning to jump off.
var _surfaced = (top + 3) / 7;
var _colour = merge_colour(#24468c, c_white, _surfaced);
draw_sprite_ext(sprite_index, image_index, x, y + 4 - round(top), 1, 1, 0, _colour, lerp(0.3, 1, _surfaced));
