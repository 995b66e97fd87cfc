// Counted loops re-read their limit, and see changes to their counter.
var _seen = "", _items = [1, 2, 3];
for (var _i = 0; _i < array_length(_items); _i++) {
    if (_i == 0) array_push(_items, 4);
    if (_i == 1) { _i++; continue; }
    _seen += string(_items[_i]);
}
show_debug_message($"{_seen} {_i}");
_seen = "";
for (var _i = int64(0); _i <= 4; _i += 2) _seen += string(_i);
show_debug_message(_seen);
_seen = "";
for (var _i = 3; _i > 0; _i--) _seen += string(_i);
show_debug_message(_seen);
var _passes = 0;
for (var _t = 0; _t < 1; _t += 0.1) _passes++;
show_debug_message(_passes);
for (var _i = 5; _i < 5; _i++) show_debug_message("never");
_passes = 0;
repeat (2.9) _passes++;
repeat (-1) _passes += 100;
do { _passes += 10; if (_passes < 30) continue; break; } until (false);
show_debug_message(_passes);
