// Flies a figure of eight around the place where it starts.

#event properties
sprite_index = spr_bat;
parent_index = obj_glow;
light_radius = 22;
light_colour = #703848;

#event create
angle = 0;

#event step
angle += 1.5;
x = xstart + round(dsin(angle) * 32);
y = ystart + round(dsin(angle * 2) * 14);
