#event properties
sprite_index = spr_hero;

#event create
global.creations++;
age = 0;
pet = new Pet();
stored = function() { return "old method"; };
calls = [function() { return "first"; }];
tiles = layer_tilemap_get_id("Ground");

#event step
age++;
counted = count();
show_debug_message("ready");

#event draw
shader_set(sh_paint);
draw_self();
shader_reset();
