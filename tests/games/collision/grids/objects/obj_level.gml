#event create
random_set_seed(1);
global.hits = 0;
global.questions = 0;
global.map = layer_tilemap_create(layer_create(10), -7, 3, ts_rock, 12, 12);
repeat (30) tilemap_set(global.map, 1, irandom(11), irandom(11));
repeat (24) place_on_grid(obj_wall);
repeat (6) place_on_grid(obj_crate);
repeat (2) place_on_grid(obj_asking_wall);
place_on_grid(obj_wall).image_xscale = 3;
place_on_grid(obj_wall).sprite_index = spr_ball;
for (var _i = 0; _i < 12; _i++) {
    var _asker = instance_create_depth(random(100), random(200), 0, obj_asker);
    if (_i == 3) _asker.sprite_index = spr_ball;
    if (_i == 5) _asker.sprite_index = -1;
    if (_i == 7) _asker.image_yscale = 5;
}
frames = 0;

#event step_end
if (++frames == 20) show_debug_message($"some hit and some missed: {global.hits > 500 && global.questions - global.hits > 500}");
