#event properties
sprite_index = spr_precise;
solid = true;

#event alarm0
harmless();

#event collision:obj_thing
harmless();

#event outside
harmless();

#event mouse_enter
harmless();
