// is_real is narrow, is_numeric is wide, and methods count as structs.
function flags(_v) {
    return $"real={is_real(_v)} numeric={is_numeric(_v)} bool={is_bool(_v)} int64={is_int64(_v)}";
}
show_debug_message(flags(8.25));
show_debug_message(flags(true));
show_debug_message(flags(int64(8)));
show_debug_message(flags("8"));
show_debug_message(flags(undefined));
show_debug_message(flags(NaN));
var _m = function() {};
show_debug_message($"{is_method(_m)} {is_struct(_m)} {is_callable(_m)}");
var _s = { n: 1 }, _a = [1];
show_debug_message($"{is_struct(_s)} {is_method(_s)} {is_array(_s)}");
show_debug_message($"{is_array(_a)} {is_struct(_a)} {is_string(_a)}");
