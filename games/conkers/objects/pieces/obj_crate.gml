#event properties
sprite_index = spr_crate;
parent_index = obj_piece;
