#event properties
sprite_index = spr_box;

#event collision:obj_box
global.touches++;
