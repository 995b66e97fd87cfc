#event create
// A million live structs. Each frame replaces some, and makes more that die at once.
things = array_create(1000000);
for (var _i = 0; _i < 1000000; _i++) things[_i] = { x: _i, y: 0, hp: 3 };
gc_collect();
next = 0;
spent = 0;
frame = 0;

#event step
repeat (1000) {
    next = (next + 7919) mod 1000000;
    things[next] = { x: next, y: 1, hp: 3 };
    repeat (4) var _spark = { x: next, y: 2 };
}

// Prints the microseconds that this frame spent collecting, and the bytes that are live. The collection that Create asks
// for ends with the first frame, and is left out.
var _stats = gc_get_stats();
if (++frame > 2) show_debug_message($"{_stats.total_time - spent} {_stats.live_bytes}");
spent = _stats.total_time;
