#event properties
sprite_index = spr_tree;
parent_index = obj_scenery;
