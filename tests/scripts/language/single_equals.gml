// Inside an expression a single = compares.
var _level = 3, _goal = 4;
if (_level = 4) show_debug_message("wrong"); else show_debug_message("differs");
show_debug_message(_level);
var _same = _level = _goal;
show_debug_message(_same);
show_debug_message(_level);
_same = _goal = 4;
show_debug_message(_same);
if (_level > 0 && _goal mod 2 = 0) show_debug_message("even goal");
do { _level += 1; } until (_level = 6);
show_debug_message(_level);
