// Flies up and down around the place where it starts.

#event properties
sprite_index = spr_wasp;
parent_index = obj_enemy;

#event create
angle = 0;
image_xscale = -1;

#event step
angle += 2;
y = ystart + round(dsin(angle) * 28);
