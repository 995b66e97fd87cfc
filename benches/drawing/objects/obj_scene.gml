#event create
// rm_small has just the tiles that are in view, rm_large a million of them, and rm_sprites none.
if (room != rm_sprites) {
    var _side = room == rm_large ? 1000 : 20;
    tilemap_clear(layer_tilemap_create(layer_create(100), 0, 0, ts_floor, _side, _side), 1);
}

#event draw
if (room == rm_sprites) for (var _i = 0; _i < 50000; _i++) draw_sprite(spr_dot, 0, _i mod 313, _i mod 173);
