// no stress
var system = part_system_create(), type = part_type_create();
part_particles_create(system, NaN, infinity, type, infinity);
show_debug_message(part_particles_count(system));
part_system_destroy(system);
part_system_destroy(system);
part_type_shape(type, 99);
