// Two int64 operands stay integral; a real operand makes the result real.
var _nine = int64(9), _two = int64(2), _half = 0.5;
show_debug_message(_nine / _two);
show_debug_message(typeof(_nine / _two));
show_debug_message(typeof(_nine + _two));
show_debug_message(_nine * _two);
show_debug_message(_nine mod _two);
show_debug_message(_nine + _half);
show_debug_message(typeof(_nine + _half));
var _huge = 0x20000000000001, _one = int64(1);
show_debug_message(_huge);
show_debug_message(_huge + _one + _one);
show_debug_message(real(_nine) / real(_two));
