// Bit operators work on 64 bits and give int64.
var _a = 12, _b = 10, _one = 1;
show_debug_message(_a & _b);
show_debug_message(_a | _b);
show_debug_message(_a ^ _b);
show_debug_message(~_a);
show_debug_message(_a >> 2);
show_debug_message(_one << 40);
show_debug_message(typeof(_a & _b));
show_debug_message(typeof(_a << _one));
var _mask = 0;
_mask |= 5;
_mask ^= 3;
_mask &= 12;
show_debug_message(_mask);
