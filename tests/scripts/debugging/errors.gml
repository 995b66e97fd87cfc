function inner() { return debug_get_callstack(2); }
function outer() { return inner(); }
show_debug_message(outer());
try { show_error("caught", true); } catch (_error) { show_debug_message(_error.message); }

exception_unhandled_handler(function(_exception) { show_debug_message($"last words: {_exception.message}"); });
show_error("not caught", true);
