#event properties
sprite_index = spr_box;
