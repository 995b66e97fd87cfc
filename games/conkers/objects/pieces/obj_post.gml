#event properties
sprite_index = spr_post;
parent_index = obj_piece;
