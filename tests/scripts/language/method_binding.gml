// A method keeps its self wherever it is stored; a script function borrows the caller's.
label = "global";
function whose() { return label; }
var _cat = { label: "cat", speak: function() { return label; } };
var _dog = { label: "dog" };
var _loose = _cat.speak;
show_debug_message(_loose());
_dog.speak = _cat.speak;
show_debug_message(_dog.speak());
_dog.speak = method(_dog, _cat.speak);
show_debug_message(_dog.speak());
show_debug_message(_cat.speak());
show_debug_message(whose());
with (_dog) show_debug_message(whose());
// A function expression binds to the self that evaluates it, not to where it is stored.
with (_cat) _dog.late = function() { return label; };
show_debug_message(_dog.late());
var _unbound = method(undefined, _cat.speak);
with (_dog) show_debug_message(_unbound());
show_debug_message(method_get_self(_loose) == _cat);
