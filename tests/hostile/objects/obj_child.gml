#event properties
sprite_index = spr_box;
parent_index = obj_thing;
