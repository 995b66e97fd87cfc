// The last goal: a flag in all but looks.

#event properties
sprite_index = spr_home;
parent_index = obj_flag;
