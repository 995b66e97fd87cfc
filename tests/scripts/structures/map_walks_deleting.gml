// no stress
// A walk goes on from a key that has been deleted, whatever else is deleted or added meanwhile.
function numbers(_count) {
    var _map = ds_map_create();
    for (var _i = 0; _i < _count; _i++) _map[? $"k{_i}"] = _i;
    return _map;
}
function walk(_count, _first, _next, _visit) {
    var _map = numbers(_count), _seen = 0;
    for (var _key = _first(_map); _key != undefined; _key = _next(_map, _key)) {
        _seen++;
        _visit(_map, _key, _map[? _key]);
    }
    show_debug_message([_seen, ds_map_size(_map)]);
}
function delete_it(_map, _key, _value) { ds_map_delete(_map, _key); }
function delete_most(_map, _key, _value) { if (_value % 10 != 3) ds_map_delete(_map, _key); }

walk(100, ds_map_find_first, ds_map_find_next, delete_it);
walk(100, ds_map_find_last, ds_map_find_previous, delete_it);
walk(100, ds_map_find_first, ds_map_find_next, delete_most);
walk(100, ds_map_find_last, ds_map_find_previous, delete_most);

// An inner walk deletes every key of the same remainder, starting with the outer walk's own.
walk(300, ds_map_find_first, ds_map_find_next, function(_map, _key, _value) {
    for (var _other = _key; _other != undefined; _other = ds_map_find_next(_map, _other)) {
        if (_map[? _other] % 3 == _value % 3) ds_map_delete(_map, _other);
    }
});

// Each key gives way to a new one.
walk(20, ds_map_find_first, ds_map_find_next, function(_map, _key, _value) {
    ds_map_delete(_map, _key);
    if (_value < 4980) _map[? $"k{_value + 20}"] = _value + 20;
});
show_debug_message(ds_map_find_next(numbers(3), "never there"));
