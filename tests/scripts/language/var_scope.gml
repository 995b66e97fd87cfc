// Locals belong to the whole function, not to a block.
function outcome(_action) {
    var _result = "ok";
    try { _action(); } catch (_e) { _result = "error"; }
    return _result;
}
function blocks(_flag) {
    if (_flag) { var _inner = "set in if"; } else { var _inner = "set in else"; }
    return _inner;
}
show_debug_message(blocks(true));
show_debug_message(blocks(false));
var _v = 1;
{ var _v = 2; }
show_debug_message(_v);
var _a = 3, _b = _a * 2, _c;
_c = _a + _b;
show_debug_message(_c);
var _box = { amount: 5 };
var amount = 70;
with (_box) {
    show_debug_message(amount);
    show_debug_message(self.amount);
    var _made_inside = "still here";
}
show_debug_message(_made_inside);
show_debug_message(outcome(function() { var _unset; return string(_unset); }));
