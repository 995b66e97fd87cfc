// + joins two strings and never converts a number on its right.
function outcome(_action) {
    var _result = "ok";
    try { _action(); } catch (_e) { _result = "error"; }
    return _result;
}
var _s = "lev";
_s += "el";
show_debug_message(_s + " " + string(2));
var _times = 3, _unit = "ab";
show_debug_message(_times * _unit);
show_debug_message(outcome(function() { var _t = "n=", _n = 4; return _t + _n; }));
show_debug_message(outcome(function() { var _t = "ab", _n = 2; return _t * _n; }));
show_debug_message(outcome(function() { var _u = undefined, _n = 4; return _u + _n; }));
show_debug_message(outcome(function() { var _a = [1], _n = 4; return _a + _n; }));
var _copy = _s;
_copy += "s";
show_debug_message(_s + " " + _copy);
