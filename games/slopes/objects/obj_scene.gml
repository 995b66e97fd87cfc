// The parent of each room's controller: sets up what every room needs.

#event create
add_rock_edges(layer_tilemap_get_id("Rock"));
particles = part_system_create();
part_system_depth(particles, -200); // In front of the darkness.

#event cleanup
part_system_destroy(particles);
