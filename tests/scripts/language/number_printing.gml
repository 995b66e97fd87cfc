// Whole reals print without decimals, all others with exactly two.
show_debug_message(12);
show_debug_message(12.0);
show_debug_message(0.5);
show_debug_message(-7.25);
var _three = 3;
show_debug_message(1 / _three);
show_debug_message(2 / _three);
show_debug_message(4.999);
show_debug_message(0.001);
show_debug_message(1.5 * 4);
show_debug_message(1000000 * _three);
show_debug_message(pi);
