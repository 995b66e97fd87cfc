// Positions count characters from 1, and those out of range never fail.
var _text = "a£水🙂z";
show_debug_message([string_length(_text), string_byte_length(_text), string_byte_at(_text, 2), string_byte_at(_text, 99)]);
show_debug_message(array_map([-1, 0, 4, 5.9, 6, infinity], method({ _text }, function(_at) { return string_char_at(_text, _at); })));
show_debug_message([string_ord_at(_text, 3), string_ord_at(_text, 6), ord(""), chr(8364), chr(0), chr(-1), ansi_char(321)]);
show_debug_message([string_copy(_text, 2, 2), string_copy(_text, 0, 2), string_copy(_text, 4, infinity), string_copy(_text, 2, -1)]);
show_debug_message([string_delete(_text, 2, 2), string_delete(_text, -1, 1), string_delete(_text, 3, -2), string_delete(_text, 9, 1)]);
show_debug_message([string_insert("-", _text, 3), string_insert("-", _text, -4), string_insert("-", 12, 99)]);
show_debug_message(string_set_byte_at("cat", 2, ord("u")));
try { string_set_byte_at("cat", 4, 65); } catch (_error) { show_debug_message(_error.message); }
string_foreach(_text, function(_character, _position) { show_debug_message($"{_position} {_character}"); }, -2, -2);
