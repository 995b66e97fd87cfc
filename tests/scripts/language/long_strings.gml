// Long strings that grew from one prefix stay apart.
var _start = string_repeat("ab", 400) + "-";
_start += "-";
var _left = _start + "L", _right = _start + "R";
_left += "é";
show_debug_message($"{string_length(_start)} {string_delete(_left, 1, 800)} {string_delete(_right, 1, 800)}");
show_debug_message(string_delete(_start + _start, 1, 1600));
