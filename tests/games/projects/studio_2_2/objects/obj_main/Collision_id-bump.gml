show_debug_message("bumped " + other.label);
