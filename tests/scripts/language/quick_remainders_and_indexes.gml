// Native code has short ways to a remainder and to an index. These are the edges of each.
function remainder(_a, _b) { return _a mod _b; }
function element(_list, _index) { return _list[_index]; }

var _pairs = [[5, 8], [8, 8], [15.5, 8], [16, 8], [0, 8], [-3, 8], [3, -8], [0.25, 0.125], [7, infinity],
    [power(2, 52) + 1, 10], [power(2, 62), 10], [true, 2], [3, 0]];
repeat (2) {
    var _line = "";
    for (var _i = 0; _i < array_length(_pairs); _i++) {
        try { _line += $"{remainder(_pairs[_i][0], _pairs[_i][1])} "; } catch (_e) { _line += "error"; }
    }
    show_debug_message(_line);
}

var _indexes = [0, 1.9, -0.5, 2.999, 3, -1, power(2, 52), power(2, 52) + 1, power(2, 64), infinity, "a", undefined];
for (var _i = 0, _line = ""; _i < array_length(_indexes); _i++) {
    try { _line += element(["a", "b", "c"], _indexes[_i]); } catch (_e) { _line += "!"; }
}
show_debug_message(_line);
