#event properties
sprite_index = spr_starfish;
parent_index = obj_actor;

#event step_end
depth = -bbox_top; // It lies flat, so it is sorted as ground is.

#event draw
draw_sprite(sprite_index, 0, x, y - z);
