function is_even(_number) { return _number % 2 == 0; }
var _numbers = [2, 4, 5, 6];
show_debug_message([array_any(_numbers, is_even), array_all(_numbers, is_even), array_all([], is_even), array_find_index(_numbers, is_even, 2)]);
show_debug_message([array_filter(_numbers, is_even), array_copy_while(_numbers, is_even), array_filter([1, "a"], is_string)]);
show_debug_message(array_reduce(_numbers, function(_text, _number, _index) { return $"{_text} {_index}:{_number}"; }));
show_debug_message(array_filter_ext(_numbers, is_even, -1, -infinity));
show_debug_message(array_map_ext(_numbers, sqr, 2));
show_debug_message(_numbers);
try { array_reduce([], max); } catch (_error) { show_debug_message(_error.message); }

// A callback may empty the array that it is walking.
global.rows = [[1], [2], [3]];
show_debug_message(array_filter(global.rows, function(_row) {
    _row = undefined;
    array_resize(global.rows, 0);
    gc_collect();
    return true;
}));
