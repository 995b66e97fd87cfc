show_debug_message("before");
physics_world_create(0.1);
