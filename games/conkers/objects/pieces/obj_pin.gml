// A fixed point for a joint.

#event properties
sprite_index = spr_pin;
parent_index = obj_piece;
