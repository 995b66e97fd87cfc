#event properties
sprite_index = spr_conker;
parent_index = obj_piece;
