var _shared = [];
show_debug_message(array_unique([1, int64(1), true, "1", "a" + string(1), "a1", 0.5, _shared, _shared, [], undefined, undefined]));
show_debug_message([array_union([1, 2], [2, 3]), array_intersection([3, 1, 1, 2], [1, 3], [3, 1, 9])]);
show_debug_message([array_contains([1, 2], 2), array_contains_ext([1, 2], [9, 2]), array_contains_ext([1, 2], [2, 2], true)]);
show_debug_message([array_equals([1, [2]], [1, [2]]), array_equals([[1], 2], [[9], 2]), array_equals([NaN], [NaN]), array_equals([{}], [{}])]);

var _one = [], _other = [];
array_push(_one, _one);
array_push(_other, _other);
show_debug_message(array_equals(_one, _other));
