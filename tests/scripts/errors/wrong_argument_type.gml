show_debug_message(lerp(0, "far", 0.5));
