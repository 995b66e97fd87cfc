#event properties
sprite_index = spr_grass;
parent_index = obj_land;
top = 18;
