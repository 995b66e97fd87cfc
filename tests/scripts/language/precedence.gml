// Grouping of operators in the native compiler, where it differs from C.
var _one = 1, _two = 2, _four = 4, _six = 6, _yes = true, _no = false;
show_debug_message(_two + _four * _six);
show_debug_message(_six - _two - _one);
show_debug_message(_six div _four * _two);
show_debug_message(_one << _one + _two);
// Bit operators bind tighter than comparisons.
show_debug_message(_six & _two == _two);
// &, | and ^ share one level and group left to right.
show_debug_message(_four | _two & _two);
show_debug_message(_six & _one << _two);
// All comparisons share one level.
show_debug_message(_two == _two < _two);
show_debug_message(_yes || _no && _no);
// ^^ binds tighter than &&.
show_debug_message(_no && _yes ^^ _yes);
show_debug_message(!_six == _one);
var _set = 5;
show_debug_message(_set ?? _one + _two);
