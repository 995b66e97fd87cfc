#event properties
sprite_index = spr_bush;
parent_index = obj_scenery;
