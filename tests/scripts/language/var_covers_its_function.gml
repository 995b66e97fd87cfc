// A `var` covers its whole function, the lines above it included.
function pick(_ready) {
    if (_ready) { result = "first"; } else { var result = "second"; }
    return result;
}
show_debug_message([pick(true), pick(false), variable_global_exists("result")]);

// So a loop sees what its last round set.
function gaps(_numbers) {
    var _gaps = [];
    for (var _i = 0; _i < array_length(_numbers); _i++) {
        if (_i > 0) array_push(_gaps, _numbers[_i] - _last);
        var _last = _numbers[_i];
    }
    return _gaps;
}
show_debug_message(gaps([1, 4, 9]));

// A read above it finds the local with no value. `self.` reaches the member.
amount = "member";
function too_early() {
    show_debug_message(self.amount);
    try { show_debug_message(amount); } catch (_error) { show_debug_message("not set"); }
    var amount = "local";
}
too_early();

// A call above it still reaches a function of that name.
function smaller() {
    var _least = min(3, 4);
    var min = 10;
    return _least + min;
}
show_debug_message(smaller());

// Default values and statics are evaluated before the body, so they do not see it.
function before_the_body(_given = amount) {
    static kept = amount;
    var amount = "local";
    return [_given, kept, amount];
}
show_debug_message(before_the_body());
