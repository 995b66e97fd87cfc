// no stress
// A map finds small whole keys in an array, and others by their hashes. It changes between the two as keys come and go.
function position_in(_keys, _key) {
    for (var _i = 0; _i < array_length(_keys); _i++) if (_keys[_i] == _key) return _i;
    return -1;
}

/// Makes random changes to a map and to two arrays, and counts the times that they disagree.
function disagreements(_some_key) {
    var _map = ds_map_create(), _keys = [], _values = [], _wrong = 0;
    for (var _step = 0; _step < 1500; _step++) {
        var _key = _some_key(_step), _at = position_in(_keys, _key);
        _wrong += ds_map_exists(_map, _key) != (_at >= 0) || _map[? _key] != (_at < 0 ? undefined : _values[_at]);
        if (_at < 0) {
            array_push(_keys, _key);
            array_push(_values, _step);
            _map[? _key] = _step;
        } else if (irandom(1)) {
            _values[_at] = _step;
            _map[? _key] = _step;
        } else {
            array_delete(_keys, _at, 1);
            array_delete(_values, _at, 1);
            ds_map_delete(_map, _key);
        }
        _wrong += ds_map_size(_map) != array_length(_keys);
    }
    return _wrong;
}

random_set_seed(1);
global.words = array_create_ext(100, function(_i) { return $"word {_i}"; });
show_debug_message(array_map([
    function() { return irandom(100); },
    function() { var _n = irandom(60); return choose(_n, int64(_n), _n == 1 ? true : -_n * 0); },
    function(_step) { return irandom(2000); },
    function(_step) { return _step div 4 + irandom(20); },
    function(_step) { return _step mod 500 == 499 ? choose(-1, 0.5, 4294967296, "one") : irandom(100); },
    function() { return choose(global.words[irandom(99)], $"word {irandom(99)}"); },
], disagreements));

// Handles of two kinds are two keys, and either is found by its number.
var _map = ds_map_create(), _list = ds_list_create(), _grid = ds_grid_create(1, 1);
for (var _i = 1; _i < 20; _i++) _map[? _i] = _i;
_map[? _list] = "list";
_map[? _grid] = "grid";
show_debug_message([ds_map_size(_map), _map[? _list], _map[? _grid], _map[? 19], _map[? 19.5], _map[? NaN], _map[? "1"]]);

// The same strings are keys of two structs, in different places, and then become the names of members.
var _up = {}, _down = {}, _wrong = 0;
for (var _i = 0; _i < 100; _i++) {
    _up[$ global.words[_i]] = _i;
    _down[$ global.words[99 - _i]] = _i;
}
for (var _i = 0; _i < 100; _i += 3) struct_remove(_up, global.words[_i]);
repeat (2) {
    for (var _i = 0; _i < 100; _i++) {
        var _word = global.words[_i];
        _wrong += _up[$ _word] != (_i mod 3 == 0 ? undefined : _i) || _down[$ _word] != 99 - _i;
        _wrong += { other_member: 1 }[$ _word] != undefined;
        global[$ _word] = _i;
    }
}
show_debug_message(_wrong);
