// Strings compare by content; arrays and structs by identity.
var _word = "ca";
_word += "t";
show_debug_message(_word == "cat");
show_debug_message(_word == "Cat");
show_debug_message(_word < "dog");
var _a = [1, 2], _twin = [1, 2], _alias = _a;
show_debug_message(_a == _twin);
show_debug_message(_a == _alias);
show_debug_message(array_equals(_a, _twin));
var _s = { n: 1 }, _t = { n: 1 };
show_debug_message(_s == _t);
var _nothing = undefined, _zero = 0, _big = int64(40), _forty = 40;
show_debug_message(_nothing == undefined);
show_debug_message(_nothing == _zero);
show_debug_message(_s != undefined);
show_debug_message(_big == _forty);
