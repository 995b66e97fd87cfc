#event properties
sprite_index = spr_wall;
parent_index = obj_wall;

#event step
ask();
