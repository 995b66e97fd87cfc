// The kinds of particle. obj_level makes the system that they live in.

global.dust = part_type_create();
part_type_sprite(global.dust, spr_puff, true, true, false);
part_type_life(global.dust, 14, 22);
part_type_direction(global.dust, 0, 180, 0, 0);
part_type_speed(global.dust, 0.3, 0.8, -0.02, 0);

global.sparkle = part_type_create();
part_type_sprite(global.sparkle, spr_spark, true, true, false);
part_type_colour2(global.sparkle, c_white, GOLD);
part_type_life(global.sparkle, 18, 30);
part_type_direction(global.sparkle, 0, 360, 0, 0);
part_type_speed(global.sparkle, 0.7, 1.5, -0.03, 0);
part_type_gravity(global.sparkle, 0.03, 270);

function burst(_x, _y, _type, _count) {
    part_particles_create(obj_level.particles, _x, _y, _type, _count);
}
