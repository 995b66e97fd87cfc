// Prefix and postfix ++ and -- on locals, fields and elements.
var _n = 5;
var _got = _n++;
show_debug_message($"{_got} {_n}");
_got = --_n;
show_debug_message($"{_got} {_n}");
var _s = { hits: 1.5 };
_got = _s.hits++;
show_debug_message($"{_got} {_s.hits}");
var _a = [10, 20], _i = 0;
_got = ++_a[1];
show_debug_message($"{_got} {_a}");
_got = _a[_i++];
show_debug_message($"{_got} {_i}");
// The comparison sees the value from before the decrement.
var _left = 3, _passes = 0;
while (true) {
    _passes++;
    if (_left-- <= 0) break;
}
show_debug_message($"{_passes} {_left}");
