// real, int64 and bool: what converts and what throws.
function outcome(_action) {
    var _result = "ok";
    try { _action(); } catch (_e) { _result = "error"; }
    return _result;
}
var _text = "-12.75";
show_debug_message(real(_text) * 4);
show_debug_message(int64(_text));
var _signed = "+8";
show_debug_message(real(_signed));
var _no = "false", _yes = "true", _half = 0.5;
show_debug_message($"{bool(_no)} {bool(_yes)} {bool(_half)}");
show_debug_message(typeof(real(true)));
show_debug_message(outcome(function() { var _v = "seven"; return real(_v); }));
show_debug_message(outcome(function() { var _v = ""; return real(_v); }));
show_debug_message(outcome(function() { var _v = undefined; return real(_v); }));
show_debug_message(outcome(function() { var _v = [1]; return int64(_v); }));
show_debug_message(outcome(function() { var _v = "maybe"; return bool(_v); }));
