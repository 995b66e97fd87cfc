// div truncates toward zero; mod takes the sign of the left side and keeps fractions.
var _n = 17, _neg = -17, _d = 5, _negd = -5, _frac = 17.5;
show_debug_message(_n div _d);
show_debug_message(_neg div _d);
show_debug_message(_frac div _d);
show_debug_message(_n mod _d);
show_debug_message(_neg mod _d);
show_debug_message(_n % _negd);
show_debug_message(_frac % _d);
show_debug_message(_n / _d);
_n %= 6;
show_debug_message(_n);
var _zero = 0, _caught = "no error";
try { _n = _n div _zero; } catch (_e) { _caught = "error"; }
show_debug_message(_caught);
