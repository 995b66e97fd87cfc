show_debug_message("before");
show_debug_mesage("after");
