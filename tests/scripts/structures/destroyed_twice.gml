// Games free things in both Destroy and Clean Up.
var list = ds_list_create(), buffer = buffer_create(1, buffer_fixed, 1);
repeat (2) ds_list_destroy(list);
repeat (2) buffer_delete(buffer);
show_debug_message([ds_exists(list, ds_type_list), buffer_exists(buffer)]);
show_debug_message(ds_exists(ds_list_create(), 77));
