// Areas are cut to the grid, and a cell outside it only warns.
function show(_grid) {
    var _rows = [];
    for (var _y = 0; _y < ds_grid_height(_grid); _y++) {
        _rows[_y] = [];
        for (var _x = 0; _x < ds_grid_width(_grid); _x++) _rows[_y][_x] = _grid[# _x, _y];
    }
    show_debug_message(_rows);
}
var _grid = ds_grid_create(3, 3);
ds_grid_set_region(_grid, 99, 0, -99, 0, 2);
ds_grid_add_disk(_grid, 1, 1, 1, 5);
ds_grid_multiply_region(_grid, -5, -5, -1, -1, 0);
show(_grid);
show_debug_message([ds_grid_get_sum(_grid, 0, 0, 2, 2), ds_grid_get_mean(_grid, 0, 0, 1, 0), ds_grid_get_disk_max(_grid, 0, 0, infinity)]);
show_debug_message([ds_grid_value_x(_grid, 0, 0, 2, 2, 7), ds_grid_value_disk_y(_grid, 1, 1, 1, 0), ds_grid_get_min(_grid, 7, 7, 8, 8)]);
ds_grid_set_grid_region(_grid, _grid, 0, 0, 2, 2, 1, -1);
show(_grid);
ds_grid_resize(_grid, 2, 4);
ds_grid_add(_grid, 1, 3, "a");
ds_grid_add(_grid, 1, 3, "b");
ds_grid_sort(_grid, 0, false);
show(_grid);
_grid[# 2, 0] = 1;
show_debug_message(_grid[# 0, -1]);
