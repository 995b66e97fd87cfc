var _hits = 3;
show_debug_message("Hits: " + _hits);
