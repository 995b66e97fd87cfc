var placed = layer_get_all_elements("Tiles")[0];
show_debug_message([layer_get_element_type(placed) == layerelementtype_tile, layer_tile_get_region(placed)]);
show_debug_message([layer_tile_exists("Tiles", placed), layer_tile_exists("Sky", placed), layer_tile_exists(placed)]);

var made = layer_tile_create("Tiles", 0, 8, spr_pair, 8, 0, 8, 8);
layer_tile_x(made, 24);
layer_tile_region(made, 0, 0, 8, 8);
layer_tile_yscale(made, 2);

layer_tile_visible(layer_tile_create("Tiles", 40, 8, spr_pair, 0, 0, 8, 8), false);
var gone = layer_tile_create("Tiles", 52, 8, spr_pair, 0, 0, 8, 8);
layer_tile_destroy(gone);
show_debug_message(layer_tile_exists(gone) ? "there" : "gone");
