var _letters = ["a", "b", "c", "d"];
var _same = function(_element) { return _element; };
var _choices = [[1, 2], [-1, -infinity], [2, -2], [9, 1], [-9, 2], [1, 0], [NaN, infinity]];
for (var _i = 0; _i < array_length(_choices); _i++) {
    show_debug_message(array_map(_letters, _same, _choices[_i][0], _choices[_i][1]));
}
show_debug_message([array_map([], _same, -1, -infinity), array_reverse([], 3, 3), array_get_index(_letters, "b", -1, -2)]);
