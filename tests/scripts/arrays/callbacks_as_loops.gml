// For the native tier, a plain call of these is compiled as a loop. With an offset, the built-in does the work, and the two must agree.
function both(_name, _as_loop, _as_builtin) {
    var _results = [];
    for (var _way = 0; _way < 2; _way++) {
        global.items = [3, 0.5, 8, "a", 1];
        global.seen = [];
        var _run = _way == 0 ? _as_loop : _as_builtin;
        _results[_way] = $"{_run()} after {global.seen}";
    }
    show_debug_message($"{_name}: {_results[0]}{_results[0] == _results[1] ? "" : " but " + _results[1]}");
}

global.note = function(_item, _index) {
    array_push(global.seen, _index);
    return is_string(_item) ? 0 : _item;
};
global.shrink = function(_item) {
    array_push(global.seen, array_shift(global.items));
    return !is_string(_item);
};
global.grow = function(_item) {
    array_push(global.items, 7);
    return _item;
};
global.fold = function(_so_far, _item, _index) { return $"{_so_far}|{_item}@{_index}"; };

both("foreach", function() { return array_foreach(global.items, global.note); }, function() { return array_foreach(global.items, global.note, 0); });
both("map", function() { return array_map(global.items, global.note); }, function() { return array_map(global.items, global.note, 0); });
both("filter", function() { return array_filter(global.items, global.note); }, function() { return array_filter(global.items, global.note, 0); });
both("any", function() { return array_any(global.items, global.note); }, function() { return array_any(global.items, global.note, 0); });
both("all", function() { return array_all(global.items, global.note); }, function() { return array_all(global.items, global.note, 0); });
both("reduce", function() { return array_reduce(global.items, global.fold, ""); }, function() { return array_reduce(global.items, global.fold, "", 0); });
both("no first value", function() { return array_reduce(global.items, global.fold, undefined); }, function() { return array_reduce(global.items, global.fold); });
both("shrinking", function() { return array_filter(global.items, global.shrink); }, function() { return array_filter(global.items, global.shrink, 0); });
both("growing", function() { return array_map(global.items, global.grow); }, function() { return array_map(global.items, global.grow, 0); });
both("empty", function() { return [array_map([], global.note), array_any([], global.note), array_all([], global.note)]; }, function() { return [[], false, true]; });

// The result may replace an argument, and the epsilon does not shorten the loop.
var _list = [1, 2, 3];
math_set_epsilon(0.9);
_list = array_map(_list, method({ by: 10 }, function(_item) { return _item * by + is_struct(other); }));
show_debug_message(_list);
show_debug_message(array_map(_list, string_length));
try { array_map(5, global.note); } catch (_error) { show_debug_message(_error.message); }
try { array_map([], "a"); } catch (_error) { show_debug_message(_error.message); }
