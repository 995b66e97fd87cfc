#event properties
sprite_index = spr_flowers;
parent_index = obj_scenery;
