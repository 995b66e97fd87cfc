#event properties
sprite_index = spr_hill;
parent_index = obj_land;
top = 30;
