// with switches self and other, nests, and acts as a loop.
label = "top";
var _a = { label: "a" }, _b = { label: "b" };
with (_a) {
    show_debug_message(label + " " + other.label);
    with (_b) {
        show_debug_message(label + " " + other.label);
        with (other) show_debug_message(label + " " + other.label);
    }
    show_debug_message(label + " " + other.label);
    fresh = 1;
}
show_debug_message($"{label} {_a.fresh}");
var _runs = 0;
with (noone) _runs += 100;
repeat (3) {
    with (_a) { _runs += 1; break; }
    with (_b) { if (_runs > 0) continue; _runs += 100; }
}
show_debug_message(_runs);
function label_of(_s) { with (_s) return label; }
show_debug_message(label_of(_b));
show_debug_message(label);
