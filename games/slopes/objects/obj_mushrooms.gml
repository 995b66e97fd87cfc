#event properties
sprite_index = spr_mushrooms;
parent_index = obj_glow;
light_colour = #683050;
