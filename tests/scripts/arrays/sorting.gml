var _mixed = ["b", 10, undefined, int64(2), "B", -infinity, true];
array_sort(_mixed, true);
show_debug_message(_mixed);
var _numbers = [3, 1, 2];
array_sort(_numbers, 0);
show_debug_message(_numbers);

var _words = string_split("ccc a bb dd e fff gg h iii j", " ");
array_sort(_words, function(_a, _b) { return string_length(_a) - string_length(_b); });
show_debug_message(_words);

// A comparison that contradicts itself loses nothing, and one that fails changes nothing.
var _many = array_create_ext(60, real);
array_sort(_many, function() { return choose(-1, 0, 1); });
show_debug_message(array_length(array_unique(_many)));
try { array_sort(_numbers, function() { throw "no order"; }); } catch (_error) { show_debug_message([_error, _numbers]); }
array_reverse_ext(_numbers, 1);
show_debug_message(_numbers);
