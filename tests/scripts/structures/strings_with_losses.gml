// Every writer says so when its format cannot hold something.
var _list = ds_list_create(), _map = ds_map_create(), _grid = ds_grid_create(1, 1);
var _stack = ds_stack_create(), _queue = ds_queue_create(), _ranks = ds_priority_create();
ds_list_add(_list, [{ name: "sword" }]);
ds_list_write(_list);
ds_map_add_list(_map, "bag", _list);
ds_map_write(_map);
_grid[# 0, 0] = function() {};
ds_grid_write(_grid);
ds_stack_push(_stack, {});
ds_stack_write(_stack);
ds_queue_enqueue(_queue, {});
ds_queue_write(_queue);
ds_priority_add(_ranks, {}, 1);
ds_priority_write(_ranks);

ds_map_secure_save(_map, "array.dat");
_list[| 0] = {};
ds_map_secure_save(_map, "struct.dat");
_list[| 0] = "plain";
ds_map_secure_save(_map, "whole.dat");
_map[? 7] = 1;
ds_map_secure_save(_map, "key.dat");
