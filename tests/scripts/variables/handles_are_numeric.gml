var list = ds_list_create();
show_debug_message([is_numeric(list), is_real(list), is_handle(list)]);
