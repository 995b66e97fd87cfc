// A number is true only when it is above 0.5.
function verdict(_v) {
    if (_v) return "yes";
    return "no";
}
show_debug_message(verdict(0.5));
show_debug_message(verdict(0.51));
show_debug_message(verdict(0.2));
show_debug_message(verdict(-1));
show_debug_message(verdict(noone));
show_debug_message(verdict(int64(2)));
show_debug_message(verdict(undefined));
show_debug_message(verdict(pointer_null));
show_debug_message(verdict({ n: 0 }));
var _quarter = 0.25, _minus = -3;
show_debug_message(!_quarter);
show_debug_message(_minus ? "yes" : "no");
