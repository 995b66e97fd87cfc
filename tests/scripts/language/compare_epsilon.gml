// All six comparisons treat reals closer than 0.00001 as equal.
var _base = 2, _near = 2.000001, _far = 2.001;
show_debug_message(_base == _near);
show_debug_message(_base != _near);
show_debug_message(_base < _near);
show_debug_message(_near > _base);
show_debug_message(_base >= _near);
show_debug_message(_near <= _base);
show_debug_message(_base < _far);
var _sum = 0;
repeat (10) _sum += 0.1;
show_debug_message(_sum == 1);
math_set_epsilon(0.01);
show_debug_message(_base == _far);
math_set_epsilon(0.00000001);
show_debug_message(_base == _near);
