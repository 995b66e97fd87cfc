// ds_list handles and the [| ] accessor.
var _list = ds_list_create();
ds_list_add(_list, "a", "b");
show_debug_message(_list[| 1]);
_list[| 4] = "e";
show_debug_message(ds_list_size(_list));
show_debug_message(_list[| 3]);
_list[| 2] += 6;
show_debug_message(ds_list_find_value(_list, 2));
show_debug_message(_list[| 500]);
show_debug_message($"{typeof(_list)} {is_handle(_list)}");
// A handle compares and converts as its index.
show_debug_message(_list >= 0);
var _index = real(_list);
show_debug_message(_list == _index);
show_debug_message(string(_list) == "ref ds_list " + string(_index));
var _nobody = noone;
show_debug_message($"{_nobody >= 0} {_nobody == -4}");
ds_list_destroy(_list);
show_debug_message(ds_exists(_list, ds_type_list));
