function show(label, path) {
    var line = $"{label}: length {path_get_length(path)},";
    for (var i = 0; i < path_get_number(path); i++) line += $" {path_get_point_x(path, i)},{path_get_point_y(path, i)}";
    show_debug_message(line);
}

var path = path_add();
show(path_get_name(path), path);
path_add_point(path, 0, 0, 100);
path_add_point(path, 30, 40, 0);
path_insert_point(path, 1, 30, 0, 50);
show("closed", path);
path_set_closed(path, false);
show_debug_message([path_get_x(path, 0.5), path_get_y(path, 0.5), path_get_speed(path, 0.5), path_get_y(path, 9), path_get_x(path, NaN)]);

var copy = path_duplicate(path);
path_mirror(copy);
path_reverse(copy);
show("mirrored and reversed", copy);
path_assign(copy, path);
path_rotate(copy, 90);
path_shift(copy, 5, 0);
show("turned and shifted", copy);
path_append(copy, path);
path_delete_point(copy, 0);
path_delete_point(copy, -1);
path_change_point(copy, 0, 1, 2, 100);
show("joined", copy);
path_set_kind(path, 1);
show("smooth", path);
path_delete(copy);
show_debug_message([path_exists(path), path_exists(copy), path_exists(undefined)]);
