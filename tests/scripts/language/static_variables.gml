// A static is set once, on entry to the first call, and is reachable through the function's name.
global.inits = 0;
function first_value() { global.inits += 1; return 100; }
function next_id() {
    static last = first_value();
    last += 1;
    return last;
}
show_debug_message(global.inits);
show_debug_message(next_id());
show_debug_message(next_id());
show_debug_message(global.inits);
show_debug_message(next_id.last);
next_id.last = 500;
show_debug_message(next_id());
show_debug_message(static_get(next_id).last);
function peek_early() {
    var _seen = limit;
    static limit = 8;
    return _seen;
}
show_debug_message(peek_early());
