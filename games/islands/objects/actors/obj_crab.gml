// Scuttles sideways, turning where the ground rises or falls.

#event properties
sprite_index = spr_crab;
mask_index = spr_feet;
parent_index = obj_actor;

#event step
if (height_of(ground_at(x + image_xscale * 10, y)) != z) image_xscale = -image_xscale;
x += image_xscale * 0.5;
