// A variable that is being assigned keeps its old value until the whole right side has been evaluated.
var _a = 1, _none = undefined;
_a = _none ?? _a;
show_debug_message(_a);
_a = { inner: _a, again: _a + 1 };
show_debug_message(_a);
_a = [_a.inner, _a.again];
show_debug_message(_a);
_a = _a[1] - _a[0] * _a[1];
show_debug_message(_a);
var _n = 5;
_n = _n++;
show_debug_message(_n);
show_debug_message(_n + _n++ + _n);
var _slots = [0, 0, 0], _i = 0;
_slots[_i++] = _i;
show_debug_message($"{_slots} {_i}");
_n = _n > 3 && _n < 100;
show_debug_message(_n);
