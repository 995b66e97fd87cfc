// no stress
// None of these is quadratic, or the script would pass its time limit.
var _count = 80000, _sum = 0;
var _map = ds_map_create(), _queue = ds_queue_create(), _ranks = ds_priority_create();
for (var _i = 0; _i < _count; _i++) {
    _map[? _i] = 1;
    ds_queue_enqueue(_queue, 1);
    if (_i % 5 == 0) ds_priority_add(_ranks, _i, _i * 7919 % 1000);
}
for (var _key = ds_map_find_first(_map); _key != undefined; _key = ds_map_find_next(_map, _key)) _sum++;
while (!ds_map_empty(_map)) ds_map_delete(_map, ds_map_find_first(_map));
while (!ds_queue_empty(_queue)) _sum += ds_queue_dequeue(_queue);
for (var _i = 0; _i < _count; _i += 5) ds_priority_change_priority(_ranks, _i, -_i);
show_debug_message([_sum, ds_priority_find_min(_ranks)]);
while (!ds_priority_empty(_ranks)) ds_priority_delete_min(_ranks);
