var system = part_system_create(), type = part_type_create(), emitter = part_emitter_create(system);
part_type_life(type, 3, 3);
var counts = method({ system }, function(label) {
    var line = label + ":";
    repeat (7) {
        part_system_update(system);
        line += $" {part_particles_count(system)}";
    }
    part_particles_clear(system);
    show_debug_message(line);
});

random_set_seed(5);
var expected = random(1);
random_set_seed(5);

part_emitter_region(system, emitter, 0, 100, 0, 100, ps_shape_ellipse, ps_distr_gaussian);
part_emitter_stream(system, emitter, type, 2);
counts("stream");
part_emitter_delay(system, emitter, 2, 2, time_source_units_frames);
part_emitter_interval(system, emitter, 4, 4, time_source_units_frames);
counts("delay and interval");
part_emitter_clear(system, emitter);
part_emitter_burst(system, emitter, type, 5);
part_emitter_destroy(system, emitter);
counts("outliving the emitter");
show_debug_message($"number reused: {part_emitter_create(system) == emitter}");

var child = part_type_create();
part_type_life(child, 2, 2);
part_type_step(type, 1, child);
part_particles_create(system, 0, 0, type, 1);
counts("a trail");
show_debug_message($"the game's random numbers are untouched: {random(1) == expected}");

var asset = particle_add({ emitters: [{ mode: ps_mode_burst, number: 4, parttype: { life_min: 2, life_max: 2 } }] });
var info = particle_get_info(asset).emitters[0];
show_debug_message($"{info.number} that live for {info.parttype.life_max}");
part_particles_burst(system, 0, 0, asset);
counts("an asset");
particle_delete(asset);
show_debug_message($"{particle_exists(asset)} {part_type_exists(info.parttype.ind)}");
