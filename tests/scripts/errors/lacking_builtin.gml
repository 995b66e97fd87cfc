show_debug_message("before");
physics_particle_count();
