function Counter() constructor {
    count = 0;
    log = [[]];
    bump = function() { count++; };
    me = self;
}
var _original = new Counter(), _copy = variable_clone(_original);
_copy.bump();
array_push(_copy.log[0], "copied");
show_debug_message([_original.count, _copy.count, _original.log, _copy.log, _copy.me == _copy, instanceof(_copy)]);

var _shallow = variable_clone(_original, 0), _two_levels = variable_clone(_original, 1);
show_debug_message([_shallow.log == _original.log, _two_levels.log == _original.log, _two_levels.log[0] == _original.log[0]]);
show_debug_message([variable_clone("text"), variable_clone(_original.bump) == _original.bump]);
