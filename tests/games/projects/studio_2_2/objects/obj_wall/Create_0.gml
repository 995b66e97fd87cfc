show_debug_message(label);
