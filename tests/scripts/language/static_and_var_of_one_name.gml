// A `var` that a constant condition rules out does not hide a static of the same name.
#macro SHARED true
enum Mode { Fresh, Kept }
#macro MODE Mode.Kept

function shared() {
    if (SHARED) { static out = { n: 0 }; } else { var out = { n: 0 }; }
    return ++out.n;
}
function fresh() {
    if (!SHARED) { static out = { n: 0 }; } else { var out = { n: 0 }; }
    return ++out.n;
}
function by_mode() {
    if (MODE == Mode.Fresh or not SHARED) var count = 0; else static count = 0;
    return ++count;
}
function decided_late(_is_kept) {
    if (_is_kept) static count = 10; else var count = 0;
    return ++count;
}
repeat (2) show_debug_message([shared(), fresh(), by_mode(), decided_late(false)]);
