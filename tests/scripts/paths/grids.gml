function show_route(grid, x, y, diagonals) {
    var path = path_add(), line = string(mp_grid_path(grid, path, 1, 2, x, y, diagonals));
    for (var i = 0; i < path_get_number(path); i++) line += $" {path_get_point_x(path, i)},{path_get_point_y(path, i)}";
    show_debug_message(line);
}

var grid = mp_grid_create(0, 0, 4, 4, 10, 10);
show_route(grid, 33, 33, true);
show_route(grid, 3, 3, true);

// A wall with a gap at the bottom, whose corner is not cut.
mp_grid_add_rectangle(grid, 10, -50, 19, 25);
show_route(grid, 35, 5, true);
show_route(grid, 35, 5, false);

// No way through, a goal in the wall, and one outside.
mp_grid_add_cell(grid, 1, 3);
show_route(grid, 35, 5, true);
show_route(grid, 15, 5, true);
show_route(grid, -1, 5, true);

var cells = ds_grid_create(4, 4);
mp_grid_to_ds_grid(grid, cells);
ds_grid_to_mp_grid(cells, grid, function(value, x, y) { return value == 0; });
show_debug_message([cells[# 1, 0], mp_grid_get_cell(grid, 1, 0), mp_grid_get_cell(grid, 0, 0), mp_grid_get_cell(grid, 4, 0)]);
mp_grid_create(0, 0, 100000, 100000, 1, 1);
