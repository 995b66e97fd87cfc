// run: --memory-limit 16
// no stress
repeat (20000) { var _ring = { load: array_create(1000, 1) }; _ring.me = _ring; }
show_debug_message("done");
