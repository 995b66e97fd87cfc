#event properties
sprite_index = spr_sand;
parent_index = obj_land;
top = 6;
