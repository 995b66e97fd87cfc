// argument[], argumentN and argument_count.
function describe() {
    var _text = string(argument_count) + ":";
    for (var _i = 0; _i < argument_count; _i++) _text += " " + string(argument[_i]);
    return _text;
}
show_debug_message(describe());
show_debug_message(describe("a", 2, undefined));
function old_style() { return argument0 * 10 + argument1; }
show_debug_message(old_style(4, 2));
function mixed(_first) { return $"{_first} {argument[0]} {argument[2]} {argument_count}"; }
show_debug_message(mixed("p", "q", "r"));
function second(_a, _b) { return _b; }
show_debug_message(second(1));
function bump(_n) { _n += 1; return _n; }
var _mine = 1;
bump(_mine);
show_debug_message(_mine);
