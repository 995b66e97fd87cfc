#event properties
sprite_index = spr_plank;
parent_index = obj_piece;
