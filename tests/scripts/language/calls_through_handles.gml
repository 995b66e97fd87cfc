// A hot call of a script function's handle still follows whatever takes the handle's place.
// no stress
function add(_n) { return size + _n; }
function double(_n) { return size * 2 * _n; }
function Box(_n) constructor { boxed = _n; }

function totals(_function) {
    var _called = 0, _member = 0, _executed = 0, _holder = { size: 100, held: _function };
    for (var _i = 0; _i < 1000; _i++) {
        _called += _function(1);
        _member += _holder.held(1);
        _executed += script_execute(_function, 1);
    }
    return [_called, _member, _executed];
}

size = 10;
repeat (20) totals(add);
show_debug_message(totals(add));
// Another handle, a function's number, a built-in, and a method, whose binding only `script_execute` ignores.
show_debug_message(totals(double));
show_debug_message(totals(real(double)));
show_debug_message(totals(abs));
show_debug_message(totals(method({ size: 5 }, add)));

// A constructor builds on the caller's `self`.
function execute(_function) { return script_execute(_function, 7); }
repeat (20000) execute(add);
with ({}) {
    execute(Box);
    show_debug_message([boxed, instanceof(self)]);
}
try {
    execute("add");
} catch (_error) {
    show_debug_message(_error.message);
}
