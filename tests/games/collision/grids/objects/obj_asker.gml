#event properties
sprite_index = spr_asker;

#event step
ask();
x += choose(0, 0.5, 3);
// Now and then something changes between two of an instance's questions, or between two instances.
switch (irandom(60)) {
    case 0: with (some(obj_wall)) x += choose(24, -24, 5.5); break;
    case 1: with (some(obj_wall)) if (object_index == obj_wall) instance_destroy(); break;
    case 2: place_on_grid(obj_wall); break;
    case 3: with (some(obj_wall)) ask(); break;
    case 4: image_xscale = choose(0.04, 1, 1, -1, 3.3); break;
    case 5: tilemap_set(global.map, irandom(1), irandom(11), irandom(11)); break;
}
ask();
