// A mark follows its value, and destroys it with its owner at any depth, even in a ring.
var _outer = ds_list_create(), _inner = ds_map_create(), _deep = ds_list_create(), _loose = ds_list_create();
ds_list_add(_outer, 50, real(_inner), _loose);
show_debug_message(ds_list_mark_as_map(_outer, 1));
show_debug_message(ds_list_mark_as_map(_outer, 9));
ds_map_add_list(_inner, "deep", _deep);
ds_map_add_list(_inner, "ring", _outer);
ds_list_sort(_outer, true);
show_debug_message([ds_list_is_map(_outer, 0), ds_list_is_list(_outer, 1), ds_map_is_list(_inner, "deep"), _outer[| 0]]);
ds_list_destroy(_outer);
show_debug_message([ds_exists(_inner, ds_type_map), ds_exists(_deep, ds_type_list), ds_exists(_loose, ds_type_list)]);

var _map = ds_map_create();
ds_map_add_list(_map, "list", _loose);
_map[? "list"] = _loose;
ds_map_clear(_map);
show_debug_message([ds_exists(_loose, ds_type_list), ds_exists(undefined, ds_type_list)]);
