#event properties
sprite_index = spr_asker;

#event step
ask();
x += choose(0, 0.5, 3);
// Now and then something changes between two of an instance's questions, or between two instances.
switch (irandom(90)) {
    case 0: with (some(obj_wall)) x += choose(24, -24, 5.5); break;
    case 1: with (some(obj_wall)) if (object_index == obj_wall) instance_destroy(); break;
    case 2: place_on_grid(obj_wall); break;
    case 3: with (some(obj_wall)) ask(); break;
    case 4: image_xscale = choose(0.04, 1, 1, -1, 3.3); break;
    case 5: tilemap_set(global.map, irandom(1), irandom(11), irandom(11)); break;
    case 6: with (some(obj_wall)) y += choose(24, -24); collision_point(0, 0, obj_crate, false, true); break;
    case 7: sprite_index = choose(spr_asker, spr_asker, spr_wall); break;
    case 8: image_angle = choose(0, 0, 90); break;
    case 9: some(obj_wall).image_yscale = choose(1, 2); break;
    case 10: sprite_set_offset(spr_asker, choose(5, 9), 7); break;
    case 11: with (some(obj_asking_wall)) event_user(0); break;
    case 12: tilemap_x(global.map, choose(-7, 9)); break;
    // These change no answer.
    case 13: case 14: depth = -y; image_speed = random(1); hspeed = 0; alarm[0] = 5; break;
}
ask();
