// Deleting keys during a walk skips none of the others.
var _map = ds_map_create(), _seen = 0;
for (var _i = 0; _i < 100; _i++) _map[? $"k{_i}"] = _i;
for (var _key = ds_map_find_first(_map), _next; _key != undefined; _key = _next) {
    _next = ds_map_find_next(_map, _key);
    if (_map[? _key] % 25 != 3) ds_map_delete(_map, _key);
    _seen++;
}
show_debug_message([_seen, ds_map_size(_map), ds_map_keys_to_array(_map), ds_map_values_to_array(_map, ["first"])]);
show_debug_message([ds_map_find_last(_map), ds_map_find_previous(_map, "k28"), ds_map_find_previous(_map, "k3")]);

ds_map_clear(_map);
show_debug_message(ds_map_add(_map, 1, "a"));
show_debug_message(ds_map_add(_map, int64(1), "b"));
show_debug_message(ds_map_replace(_map, "1", undefined));
ds_map_delete(_map, 1);
show_debug_message([ds_map_exists(_map, 1), ds_map_exists(_map, "1"), ds_map_find_first(_map)]);
show_debug_message(ds_map_replace(_map, 1, "back"));
show_debug_message(ds_map_size(_map));
show_debug_message(_map[? ds_map_find_first(_map)]);
