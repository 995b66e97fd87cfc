#event properties
sprite_index = spr_stone;
parent_index = obj_piece;
