// The kinds of particle. obj_level makes the system that they live in.

global.spray = part_type_create();
part_type_sprite(global.spray, spr_puff, true, true, false);
part_type_colour2(global.spray, c_white, #a4e4f0);
part_type_life(global.spray, 20, 30);
part_type_direction(global.spray, 55, 125, 0, 0);
part_type_speed(global.spray, 1, 2.2, 0, 0);
part_type_gravity(global.spray, 0.13, 270);

global.shine = part_type_create();
part_type_sprite(global.shine, spr_spark, true, true, false);
part_type_colour3(global.shine, c_white, GOLD, #f090a0);
part_type_life(global.shine, 20, 36);
part_type_direction(global.shine, 0, 360, 0, 0);
part_type_speed(global.shine, 0.5, 1.3, -0.02, 0);

function burst(_x, _y, _type, _count) {
    part_particles_create(obj_level.particles, _x, _y, _type, _count);
}
