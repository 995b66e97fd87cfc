// Every structure comes back from its string, with the types of its values.
var _list = ds_list_create(), _copy = ds_list_create();
ds_list_add(_list, 1.5, "né", true, int64(1) << 60, undefined, [1, ["x"]], _copy);
ds_list_read(_copy, ds_list_write(_list));
for (var _i = 0; _i < ds_list_size(_copy); _i++) show_debug_message($"{typeof(_copy[| _i])} {_copy[| _i]}");

var _map = ds_map_create();
_map[? "k"] = 2;
var _text = ds_map_write(_map);
show_debug_message(_text);
_map[? "gone"] = 1;
ds_map_read(_map, _text);
show_debug_message(json_encode(_map));

var _grid = ds_grid_create(2, 3), _other = ds_grid_create(1, 1);
_grid[# 1, 2] = "corner";
ds_grid_read(_other, ds_grid_write(_grid));
show_debug_message([ds_grid_width(_other), ds_grid_height(_other), _other[# 1, 2]]);

var _stack = ds_stack_create(), _queue = ds_queue_create(), _ranks = ds_priority_create();
ds_stack_push(_stack, 1, 2);
ds_stack_read(_stack, ds_stack_write(_stack));
ds_queue_enqueue(_queue, 1, 2, 3);
ds_queue_dequeue(_queue);
ds_queue_read(_queue, ds_queue_write(_queue));
ds_priority_add(_ranks, "low", 1);
ds_priority_add(_ranks, "high", 2);
ds_priority_read(_ranks, ds_priority_write(_ranks));
show_debug_message([ds_stack_top(_stack), ds_queue_head(_queue), ds_queue_size(_queue), ds_priority_find_max(_ranks)]);

// The version before: a list of one array, which has one row of one undefined.
ds_list_read(_copy, "2E0100000100000002000000010000000100000005000000");
show_debug_message(_copy[| 0]);

// Nothing saved, another kind, and a count that lies all leave the list alone.
array_foreach(["", _text, "2F010000FFFFFFFF"], method({ _list }, function(_bad) {
    show_debug_message($"{ds_list_read(_list, _bad)} {ds_list_size(_list)}");
}));
var _ring = [];
_ring[0] = _ring;
ds_list_add(_list, _ring);
try { ds_list_write(_list); } catch (_error) { show_debug_message(_error.message); }
