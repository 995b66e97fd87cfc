show_debug_message("ready");
