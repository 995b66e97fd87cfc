// Arrays are shared references that grow on write and throw on a bad read.
function outcome(_action) {
    var _result = "ok";
    try { _action(); } catch (_e) { _result = "error"; }
    return _result;
}
var _a = [1];
_a[3] = 9;
show_debug_message(_a);
function poke(_arr) { _arr[0] = 5; _arr[@ 1] = 6; }
poke(_a);
show_debug_message(_a);
var _made;
_made[1] = "b";
show_debug_message(_made);
table[1][2] = 7;
show_debug_message(table);
table[1, 0] = 4;
show_debug_message(table[1][0]);
var _row = [0];
var _shared = array_create(2, _row);
_row[0] = 3;
show_debug_message(_shared);
show_debug_message(array_length([1, 2, 3,]));
show_debug_message(outcome(function() { var _t = [1, 2]; return _t[2]; }));
show_debug_message(outcome(function() { var _t = [1, 2], _i = -1; return _t[_i]; }));
