// An inner function cannot see outer locals; bind a struct to carry them.
function outcome(_action) {
    var _result = "ok";
    try { _action(); } catch (_e) { _result = "error"; }
    return _result;
}
function leaky() {
    var _secret = 42;
    return function() { return _secret; };
}
show_debug_message(outcome(leaky()));
function make_adder(_step) {
    return method({ step: _step, total: 0 }, function() {
        total += step;
        return total;
    });
}
var _by_two = make_adder(2), _by_ten = make_adder(10);
_by_two();
show_debug_message(_by_two());
show_debug_message(_by_ten());
// The name is looked up on self instead.
shade = "field";
function pick() {
    var shade = "local";
    var _read = function() { return shade; };
    return _read();
}
show_debug_message(pick());
