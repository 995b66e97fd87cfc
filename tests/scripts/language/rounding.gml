// round sends halves to the even neighbour.
function each(_f, _values) {
    var _text = "";
    for (var _i = 0; _i < array_length(_values); _i++) _text += (_i > 0 ? " " : "") + string(_f(_values[_i]));
    return _text;
}
show_debug_message(each(function(_v) { return round(_v); }, [0.5, 1.5, 4.5, 5.5]));
show_debug_message(each(function(_v) { return round(_v); }, [-1.5, -4.5, 4.51, -4.51]));
show_debug_message(each(function(_v) { return floor(_v); }, [8.9, -8.1]));
show_debug_message(each(function(_v) { return ceil(_v); }, [8.1, -8.9]));
show_debug_message(each(function(_v) { return frac(_v); }, [8.25, -8.25]));
show_debug_message(each(function(_v) { return sign(_v); }, [0.2, 0, -40]));
show_debug_message($"{abs(-6)} {min(4, -1, 2)} {max(4, -1, 9)}");
show_debug_message($"{clamp(15, 0, 10)} {clamp(-2, 0, 10)} {lerp(10, 20, 0.25)}");
