#event properties
sprite_index = spr_palm;
parent_index = obj_obstacle;
