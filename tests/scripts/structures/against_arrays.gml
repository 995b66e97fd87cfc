// Maps and priority queues give what plain arrays do, through a long run of random changes.
// no stress
random_set_seed(7);
var _map = ds_map_create(), _table = {}, _values = array_create(300, undefined), _wrong = 0;
function key_for(_n) {
    switch (_n mod 4) {
        case 0: return _n;
        case 1: return _n << 16;
        case 2: return -_n / 8;
        default: return $"key {_n}";
    }
}
for (var _step = 0; _step < 4000; _step++) {
    var _n = irandom(299);
    _wrong += _map[? key_for(_n)] != _values[_n] || _table[$ $"n{_n}"] != _values[_n];
    _values[_n] = choose(_step, undefined);
    if (is_undefined(_values[_n])) {
        ds_map_delete(_map, key_for(_n));
        struct_remove(_table, $"n{_n}");
    } else {
        _map[? key_for(_n)] = _step;
        _table[$ $"n{_n}"] = _step;
    }
}
show_debug_message($"maps: {_wrong} wrong");

// 1 takes from the lowest end and -1 from the highest. Among equals, the earliest comes first at either.
function count_wrong(_ends) {
    var _queue = ds_priority_create(), _waiting = [], _wrong = 0;
    for (var _step = 0; _step < 300; _step++) {
        repeat (irandom(2) + (_step < 20)) {
            var _item = { priority: irandom_range(-5, 5) / 2 };
            array_push(_waiting, _item);
            ds_priority_add(_queue, _item, _item.priority);
        }
        if (_step < 5 || array_length(_waiting) == 0) continue;
        var _end = _ends[_step div 100], _best = 0;
        for (var _i = 1; _i < array_length(_waiting); _i++) {
            if (_waiting[_i].priority * _end < _waiting[_best].priority * _end) _best = _i;
        }
        _wrong += (_end > 0 ? ds_priority_delete_min(_queue) : ds_priority_delete_max(_queue)) != _waiting[_best];
        array_delete(_waiting, _best, 1);
        _wrong += ds_priority_size(_queue) != array_length(_waiting);
    }
    return _wrong;
}
var _uses = [[1, 1, 1], [-1, -1, -1], [1, -1, 1], [-1, 1, -1]];
show_debug_message($"queues: {array_map(_uses, count_wrong)} wrong");
