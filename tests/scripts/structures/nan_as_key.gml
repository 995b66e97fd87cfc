// Every NaN is the same key, in a small map and in a large one. Native code's arithmetic makes one with other bits.
function look_up(_map, _number) {
    var _key = _number * 2 - _number;
    return _map[? _key] ?? 0;
}
function count_found(_map) {
    var _found = 0;
    for (var _i = 1; _i <= 300; _i++) _found += look_up(_map, _i > 290 ? infinity : 0.5);
    return _found;
}
var map = ds_map_create();
map[? NaN] = 1;
show_debug_message(count_found(map));
for (var i = 1; i <= 20; i++) map[? i] = i;
show_debug_message(count_found(map));
