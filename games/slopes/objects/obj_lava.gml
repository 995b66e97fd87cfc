#event properties
sprite_index = spr_lava;
parent_index = obj_glow;
light_radius = 56;
light_colour = #602808;

#event step
if (irandom(30) == 0) burst(x + random(16), y + 4, global.ember, 1);
