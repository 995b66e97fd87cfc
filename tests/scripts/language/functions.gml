// Script functions are callable before their declaration and are values.
show_debug_message(triangle(4));
show_debug_message(is_even_count(7));
function triangle(_n) { return _n <= 0 ? 0 : _n + triangle(_n - 1); }
function is_even_count(_n) { if (_n == 0) return true; return is_odd_count(_n - 1); }
function is_odd_count(_n) { if (_n == 0) return false; return is_even_count(_n - 1); }
function silent() {}
function leave(_early) { if (_early) exit; return "end"; }
function bare() { return; }
show_debug_message(silent());
show_debug_message(leave(true));
show_debug_message(leave(false));
show_debug_message(bare());
var _table = [triangle, leave];
var _f = _table[0];
show_debug_message(_f(3));
function twice(_g, _v) { return _g(_g(_v)); }
show_debug_message(twice(triangle, 2));
show_debug_message(twice(function(_s) { return _s + "!"; }, "hey"));
