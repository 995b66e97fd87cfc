// The kinds of particle. obj_scene makes the system that they live in.

global.dust = part_type_create();
part_type_sprite(global.dust, spr_puff, true, true, false);
part_type_colour1(global.dust, #a09cbc);
part_type_life(global.dust, 14, 22);
part_type_direction(global.dust, 0, 180, 0, 0);
part_type_speed(global.dust, 0.3, 0.8, -0.02, 0);

global.glint = part_type_create();
part_type_sprite(global.glint, spr_spark, true, true, false);
part_type_colour2(global.glint, c_white, #52b4e0);
part_type_life(global.glint, 18, 32);
part_type_direction(global.glint, 0, 360, 0, 0);
part_type_speed(global.glint, 0.6, 1.4, -0.03, 0);

global.ember = part_type_create();
part_type_shape(global.ember, pt_shape_pixel);
part_type_colour3(global.ember, c_white, GOLD, #d8444c);
part_type_life(global.ember, 30, 70);
part_type_direction(global.ember, 60, 120, 0, 12);
part_type_speed(global.ember, 0.3, 0.8, 0, 0);

function burst(_x, _y, _type, _count) {
    part_particles_create(obj_scene.particles, _x, _y, _type, _count);
}
