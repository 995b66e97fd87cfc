// A weak reference that loses `ref` is an ordinary struct, and keeps all its members alive.
function fresh(_number) { return ["kept " + string(_number)]; }
function collect() { repeat (3) { gc_collect(); fresh(0); } }

global.emptied = weak_ref_create({});
struct_remove(global.emptied, "ref");
collect();
global.emptied.first = fresh(1);

global.shifted = weak_ref_create({});
global.shifted.second = fresh(2);
struct_remove(global.shifted, "ref");
global.shifted.ref = fresh(3);

// Losing another member changes nothing.
function make_weak() { return weak_ref_create({}); }
global.intact = make_weak();
global.intact.second = fresh(4);
global.intact.third = fresh(5);
struct_remove(global.intact, "second");

collect();
show_debug_message(global.emptied);
show_debug_message(global.shifted);
show_debug_message(global.intact.third);
show_debug_message([weak_ref_alive(global.emptied), is_bool(weak_ref_alive(global.intact))]);
