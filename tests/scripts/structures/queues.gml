// Stacks, queues and priority queues, full and empty.
var _stack = ds_stack_create(), _queue = ds_queue_create(), _ranks = ds_priority_create();
ds_stack_push(_stack, "a", "b");
show_debug_message([ds_stack_top(_stack), ds_stack_size(_stack)]);
repeat (3) show_debug_message(ds_stack_pop(_stack));

ds_queue_enqueue(_queue, 1, 2, 3, 4, 5);
ds_queue_dequeue(_queue);
show_debug_message([ds_queue_head(_queue), ds_queue_tail(_queue), ds_queue_size(_queue)]);
while (!ds_queue_empty(_queue)) ds_queue_dequeue(_queue);
show_debug_message([ds_queue_head(_queue), ds_queue_tail(_queue), ds_queue_dequeue(_queue)]);

var _node = { name: "node" };
ds_priority_add(_ranks, "first", 5);
ds_priority_add(_ranks, "second", 5);
ds_priority_add(_ranks, _node, -1);
ds_priority_add(_ranks, 0.1 + 0.2, 2);
show_debug_message([ds_priority_find_min(_ranks), ds_priority_find_max(_ranks), ds_priority_find_priority(_ranks, 0.3)]);
ds_priority_change_priority(_ranks, _node, 9);
ds_priority_delete_value(_ranks, 0.3);
show_debug_message(ds_priority_find_priority(_ranks, { name: "node" }));
repeat (4) show_debug_message(ds_priority_delete_max(_ranks));
