#event properties
sprite_index = spr_plants;
mask_index = spr_feet;
parent_index = obj_actor;

#event draw
draw_sprite(sprite_index, (x div 16) mod image_number, x, y - z);
