// A platform that is solid only from above: see has_footing().

#event properties
sprite_index = spr_ledge;
