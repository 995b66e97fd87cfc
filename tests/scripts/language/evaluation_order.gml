// The VM evaluates arguments and array elements last to first, operands left to right.
global.trail = "";
function mark(_tag) { global.trail += _tag; return _tag; }
function take(_a, _b, _c) { return _a + _b + _c; }
function flush() { show_debug_message(global.trail); global.trail = ""; }
var _r = take(mark("a"), mark("b"), mark("c"));
flush();
show_debug_message(_r);
_r = [mark("a"), mark("b"), mark("c")];
flush();
show_debug_message(_r);
_r = mark("a") + mark("b") + mark("c");
flush();
var _yes = true;
_r = _yes ? mark("a") : mark("b");
flush();
