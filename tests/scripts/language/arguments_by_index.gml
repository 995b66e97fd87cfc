// `argument[i]` reads a parameter as it is now, then the arguments beyond the parameters.
function all_of(_first, _second) {
    _second = "changed";
    var _seen = [];
    for (var _i = 0; _i < argument_count; _i++) array_push(_seen, argument[_i]);
    return _seen;
}
function total() {
    var _sum = 0;
    for (var _i = 0; _i < argument_count; _i++) _sum += argument[_i];
    return _sum;
}
function pick(_index) {
    return argument[_index];
}

show_debug_message([all_of(), all_of(1), all_of(1, 2), all_of(1, 2, [3], "4")]);
var _sum = 0;
repeat (1000) _sum += total() + total(1) + total(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
show_debug_message(_sum);
show_debug_message([pick(0), pick(1, "a", "b"), pick(2, "a", "b"), pick(1.5, "a", "b"), pick(3, "a", "b"), pick(1)]);
