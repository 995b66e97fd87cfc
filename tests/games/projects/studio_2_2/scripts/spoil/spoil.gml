var own = argument[0];
own[0] = 9;
show_debug_message("spoil ran");
