// Editing, searching and sorting, and positions that a list does not have.
var _list = ds_list_create();
function show(_list) {
    show_debug_message(array_create_ext(ds_list_size(_list), method({ _list }, function(_i) { return _list[| _i]; })));
}
ds_list_add(_list, "b", 3, "1");
_list[| 4] = -2;
ds_list_insert(_list, 0, "a");
ds_list_insert(_list, 99, "never");
ds_list_delete(_list, -1);
show(_list);
show_debug_message([_list[| 6], _list[| -1], ds_list_find_index(_list, 1), ds_list_find_index(_list, 3.00000001)]);
ds_set_precision(0.5);
show_debug_message(ds_list_find_index(_list, 3.4));
ds_list_sort(_list, true);
show(_list);
ds_list_copy(_list, _list);
ds_list_shuffle(_list);
ds_list_sort(_list, false);
show(_list);
try { ds_list_replace(_list, 6, 0); } catch (_error) { show_debug_message(_error.message); }
try { ds_list_size(ds_map_create()); } catch (_error) { show_debug_message(_error.message); }
ds_list_destroy(_list);
try { ds_list_add(_list, 1); } catch (_error) { show_debug_message(_error.message); }
show_debug_message(ds_list_create() == _list);
