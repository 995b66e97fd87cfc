var _row = array_create(2, undefined);
array_push(_row, 1, 2, 3);
array_insert(_row, -1, "x", "y");
show_debug_message(_row);
array_delete(_row, 1, -5);
array_delete(_row, 5, 1);
show_debug_message(_row);
show_debug_message(array_shift(_row));
show_debug_message(array_pop(_row));
array_copy(_row, 1, _row, 0, infinity);
array_resize(_row, 5);
array_set(_row, 6, 9);
show_debug_message([_row, array_first(_row), array_last(_row), array_get(_row, 1), array_last([])]);
show_debug_message([array_create(-1), array_concat([1], [], [[2]]), array_length("text"), array_length_2d([[1, 2]], 0)]);
try { array_get(_row, 7); } catch (_error) { show_debug_message(_error.message); }
try { array_push(undefined, 1); } catch (_error) { show_debug_message(_error.message); }
