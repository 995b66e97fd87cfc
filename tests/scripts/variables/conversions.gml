function attempt(_convert, _value) {
    try { return _convert(_value); } catch (_error) { return "error"; }
}
var _values = [" 2.5 ", "1e2", "0x10", "3 apples", "", "true", [], {}, undefined, pointer_invalid];
for (var _i = 0; _i < array_length(_values); _i++) {
    show_debug_message([_values[_i], attempt(real, _values[_i]), attempt(int64, _values[_i]), attempt(bool, _values[_i])]);
}
show_debug_message(int64("9007199254740993"));
var _thing = {};
show_debug_message([ptr(_thing) == ptr(_thing), ptr(_thing) == ptr(_values), ptr(string(ptr(_thing))) == ptr(_thing), ptr("nothing")]);
show_debug_message([is_nan("x"), is_nan("1"), is_numeric(true), is_real(true), is_struct(function() {}), is_callable("real")]);

var _list = ds_list_create();
show_debug_message([handle_parse(string(_list)) == _list, handle_parse(string(attempt)) == attempt, handle_parse("ref nothing 1")]);
