// Integer types and NaN take the built-in's path rather than the instruction's.
var _seven = int64(7);
show_debug_message([abs(-_seven), sign(_seven), sign(NaN), floor(infinity), round(_seven), clamp(_seven, 9, 3), frac(-1.25)]);
show_debug_message([min(), min(3, _seven, -1), max(3, _seven), mean(1, 2), median(4, 1, 3, 2), lerp(10, 20, 1.5)]);
show_debug_message([power(2, 10), sqr(-3), sqrt(-0.000001), log2(8), log10(1000), logn(2, 8), ln(exp(2)), ln(0)]);
try { sqrt(-4); } catch (_error) { show_debug_message(_error.message); }
math_set_epsilon(0.25);
var _near = 1.2;
show_debug_message([math_get_epsilon(), _near == 1]);
math_set_epsilon(1);
show_debug_message(math_get_epsilon());
