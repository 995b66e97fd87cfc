function cases_move_and_collide() {
    check("free_8_0", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [40, 32, 0],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("free_0_m2p5", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [32, 29.5, 0],
        function(inst, tiles) { var _a = move_and_collide(0, -2.5, obj_wall); return [x, y, array_length(_a)]; });
    check("free_3_4", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [35, 36, 0],
        function(inst, tiles) { var _a = move_and_collide(3, 4, obj_wall); return [x, y, array_length(_a)]; });
    check("free_m7p25_2p125", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [24.75, 34.125, 0],
        function(inst, tiles) { var _a = move_and_collide(-7.25, 2.125, obj_wall); return [x, y, array_length(_a)]; });
    check("free_0_0", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [32, 32, 0],
        function(inst, tiles) { var _a = move_and_collide(0, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("free_iterations_1", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [42, 27, 0],
        function(inst, tiles) { var _a = move_and_collide(10, -5, obj_wall, 1); return [x, y, array_length(_a)]; });
    check("free_iterations_7", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [42, 27, 0],
        function(inst, tiles) { var _a = move_and_collide(10, -5, obj_wall, 7); return [x, y, array_length(_a)]; });
    check("free_iterations_32", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [42, 27, 0],
        function(inst, tiles) { var _a = move_and_collide(10, -5, obj_wall, 32); return [x, y, array_length(_a)]; });
    check("target_noone", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 50, 32]]), [32, 32, 0],
        function(inst, tiles) { var _a = move_and_collide(8, 0, noone); return [x, y, array_length(_a)]; });
    check("wall_right_gap_3_speed_8", scene([[obj_a, spr_box, 77, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.414214, 38.585786, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_left_gap_0_speed_4", scene([[obj_a, spr_box, 0, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [0, 40, 1],
        function(inst, tiles) { var _a = move_and_collide(-4, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_left_gap_3_speed_8", scene([[obj_a, spr_box, 3, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [-0.414214, 41.414214, 1],
        function(inst, tiles) { var _a = move_and_collide(-8, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_left_gap_5p25_speed_7", scene([[obj_a, spr_box, 5.25, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [0, 40, 1],
        function(inst, tiles) { var _a = move_and_collide(-7, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_left_gap_0_speed_1p25", scene([[obj_a, spr_box, 0, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [-0.3125, 40, 1],
        function(inst, tiles) { var _a = move_and_collide(-1.25, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_left_gap_8_speed_8", scene([[obj_a, spr_box, 8, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [0, 40, 0],
        function(inst, tiles) { var _a = move_and_collide(-8, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_down_gap_3_speed_8", scene([[obj_a, spr_box, 40, 77], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [41.414214, 80.414214, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 8, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_down_gap_5p25_speed_7", scene([[obj_a, spr_box, 40, 74.75], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 80, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 7, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_down_gap_0_speed_1p25", scene([[obj_a, spr_box, 40, 80], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 80.3125, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 1.25, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_down_gap_8_speed_8", scene([[obj_a, spr_box, 40, 72], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 80, 0],
        function(inst, tiles) { var _a = move_and_collide(0, 8, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_up_gap_0_speed_4", scene([[obj_a, spr_box, 40, 0], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 0, 1],
        function(inst, tiles) { var _a = move_and_collide(0, -4, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_up_gap_3_speed_8", scene([[obj_a, spr_box, 40, 3], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [38.585786, -0.414214, 1],
        function(inst, tiles) { var _a = move_and_collide(0, -8, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_up_gap_5p25_speed_7", scene([[obj_a, spr_box, 40, 5.25], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 0, 1],
        function(inst, tiles) { var _a = move_and_collide(0, -7, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_up_gap_0_speed_1p25", scene([[obj_a, spr_box, 40, 0], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, -0.3125, 1],
        function(inst, tiles) { var _a = move_and_collide(0, -1.25, obj_wall); return [x, y, array_length(_a)]; });
    check("wall_up_gap_8_speed_8", scene([[obj_a, spr_box, 40, 8], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 0, 0],
        function(inst, tiles) { var _a = move_and_collide(0, -8, obj_wall); return [x, y, array_length(_a)]; });
    check("slide_0", scene([[obj_a, spr_box, 79.125, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [79.65533, 31.337942, 1],
        function(inst, tiles) { var _a = move_and_collide(6.5, -5.75, obj_wall); return [x, y, array_length(_a)]; });
    check("slide_1", scene([[obj_a, spr_box, 1.375, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [-0.417624, 35.872286, 1],
        function(inst, tiles) { var _a = move_and_collide(-6.375, -1.75, obj_wall); return [x, y, array_length(_a)]; });
    check("slide_2", scene([[obj_a, spr_box, 40, 78.25], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [43.950286, 80.495939, 1],
        function(inst, tiles) { var _a = move_and_collide(3.25, 5.625, obj_wall); return [x, y, array_length(_a)]; });
    check("slide_3", scene([[obj_a, spr_box, 40, 2.375], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [36.023825, -0.261104, 1],
        function(inst, tiles) { var _a = move_and_collide(-3, -6.125, obj_wall); return [x, y, array_length(_a)]; });
    check("slide_5", scene([[obj_a, spr_box, 2.375, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [-0.173636, 41.659772, 1],
        function(inst, tiles) { var _a = move_and_collide(-4.125, 1.375, obj_wall); return [x, y, array_length(_a)]; });
    check("slide_7", scene([[obj_a, spr_box, 40, 3], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [43.25, 0.75, 0],
        function(inst, tiles) { var _a = move_and_collide(3.25, -2.25, obj_wall); return [x, y, array_length(_a)]; });
    check("slide_9", scene([[obj_a, spr_box, 0.5, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [-0.428078, 41.458408, 1],
        function(inst, tiles) { var _a = move_and_collide(-6.75, 1.5, obj_wall); return [x, y, array_length(_a)]; });
    check("slide_10", scene([[obj_a, spr_box, 40, 79.875], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [31.868272, 79.521447, 1],
        function(inst, tiles) { var _a = move_and_collide(-6, 5.5, obj_wall); return [x, y, array_length(_a)]; });
    check("slide_11", scene([[obj_a, spr_box, 40, 0.875], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [37.947192, -0.396177, 1],
        function(inst, tiles) { var _a = move_and_collide(-0.875, -2.875, obj_wall); return [x, y, array_length(_a)]; });
    check("inside_corner_0", scene([[obj_a, spr_box, 78.75, 78.75], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [78.75, 78.75, 2],
        function(inst, tiles) { var _a = move_and_collide(7.125, 7.5, obj_wall); return [x, y, array_length(_a)]; });
    check("inside_corner_1", scene([[obj_a, spr_box, 1.875, 78.75], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [1.875, 78.75, 2],
        function(inst, tiles) { var _a = move_and_collide(-6.875, 7.125, obj_wall); return [x, y, array_length(_a)]; });
    check("inside_corner_2", scene([[obj_a, spr_box, 79.125, 1.125], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.1875, -0.25, 2],
        function(inst, tiles) { var _a = move_and_collide(4.25, -5.5, obj_wall); return [x, y, array_length(_a)]; });
    check("inside_corner_3", scene([[obj_a, spr_box, 0.375, 0], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [0.375, 0, 2],
        function(inst, tiles) { var _a = move_and_collide(-6.875, -4, obj_wall); return [x, y, array_length(_a)]; });
    check("iterations_2", scene([[obj_a, spr_box, 73.125, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [78.125, 40, 1],
        function(inst, tiles) { var _a = move_and_collide(10, 0, obj_wall, 2); return [x, y, array_length(_a)]; });
    check("iterations_5", scene([[obj_a, spr_box, 73.125, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [79.125, 40, 1],
        function(inst, tiles) { var _a = move_and_collide(10, 0, obj_wall, 5); return [x, y, array_length(_a)]; });
    check("iterations_8", scene([[obj_a, spr_box, 73.125, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.258883, 39.116117, 1],
        function(inst, tiles) { var _a = move_and_collide(10, 0, obj_wall, 8); return [x, y, array_length(_a)]; });
    check("iterations_40", scene([[obj_a, spr_box, 73.125, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.375, 40, 1],
        function(inst, tiles) { var _a = move_and_collide(10, 0, obj_wall, 40); return [x, y, array_length(_a)]; });
    check("origin_and_mirror", scene([[obj_a, spr_hero, 85, 60, -1, 1], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [88, 60, 1],
        function(inst, tiles) { var _a = move_and_collide(6, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("origin_landing", scene([[obj_a, spr_hero, 40, 91.25], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 96.25, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 8, obj_wall, 8); return [x, y, array_length(_a)]; });
    check("starts_overlapped_deep", scene([[obj_a, spr_box, 92, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [92, 40],
        function(inst, tiles) { var _a = move_and_collide(4, 0, obj_wall); return [x, y]; });
    check("starts_overlapped_moving_out", scene([[obj_a, spr_box, 81, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [81, 40],
        function(inst, tiles) { var _a = move_and_collide(-8, 0, obj_wall); return [x, y]; });
    check("starts_overlapped_moving_along", scene([[obj_a, spr_box, 81, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [81, 40],
        function(inst, tiles) { var _a = move_and_collide(0, 6, obj_wall); return [x, y]; });
    check("starts_overlapped_floor", scene([[obj_a, spr_box, 40, 80.75], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 80.75],
        function(inst, tiles) { var _a = move_and_collide(5, 0, obj_wall); return [x, y]; });
    check("starts_overlapped_could_escape_in_one_step", scene([[obj_a, spr_box, 82, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [82, 40],
        function(inst, tiles) { var _a = move_and_collide(-40, 0, obj_wall); return [x, y]; });
    check("starts_overlapped_tiles", scene([[obj_a, spr_box, 16, 16]], ts_16x16, "111 111 111"), [16, 16],
        function(inst, tiles) { var _a = move_and_collide(4, 0, tiles); return [x, y]; });
    check("sunk_a_quarter_pixel_is_free", scene([[obj_a, spr_box, 40, 80.25], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [45, 80.25, 0],
        function(inst, tiles) { var _a = move_and_collide(5, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("step_up_1px_speed_4", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 63, 4, 0.0625]]), [35.707107, 47.292893, 1],
        function(inst, tiles) { var _a = move_and_collide(4, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("step_up_2px_speed_4", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 62, 4, 0.125]]), [33.707107, 45.87868, 1],
        function(inst, tiles) { var _a = move_and_collide(4, 0, obj_wall); return [x, y, array_length(_a) > 0]; });
    check("step_up_2px_speed_m8", scene([[obj_a, spr_box, 97, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 32, 62, 4, 0.125]]), [90.171573, 45.171573, 2],
        function(inst, tiles) { var _a = move_and_collide(-8, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("step_up_3px_speed_4", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 61, 4, 0.1875]]), [32.707107, 45.171573, 1],
        function(inst, tiles) { var _a = move_and_collide(4, 0, obj_wall); return [x, y, array_length(_a) > 0]; });
    check("step_up_4px_speed_4", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 60, 4, 0.25]]), [32, 48, 1],
        function(inst, tiles) { var _a = move_and_collide(4, 0, obj_wall); return [x, y, array_length(_a) > 0]; });
    check("step_up_4px_speed_m8", scene([[obj_a, spr_box, 97, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 32, 60, 4, 0.25]]), [92.171573, 43.757359, 2],
        function(inst, tiles) { var _a = move_and_collide(-8, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("step_up_6px_speed_m8", scene([[obj_a, spr_box, 97, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 32, 58, 4, 0.375]]), [94.171573, 42.343146, 2],
        function(inst, tiles) { var _a = move_and_collide(-8, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("step_up_2px_iterations_8", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 62, 4, 0.125]]), [37.707107, 45.87868, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 8); return [x, y, array_length(_a) > 0]; });
    check("step_up_4px_iterations_8", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 60, 4, 0.25]]), [35.707107, 44.464466, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 8); return [x, y, array_length(_a) > 0]; });
    check("step_up_5px_iterations_16", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 59, 4, 0.3125]]), [34.207107, 43.403806, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 16); return [x, y, array_length(_a) > 0]; });
    check("step_up_1px_iterations_1", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 63, 4, 0.0625]]), [37.656854, 42.343146, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 1); return [x, y, array_length(_a)]; });
    check("staircase_8_calls_4_0", scene([[obj_a, spr_box, 30, 48], [obj_wall, spr_box, 0, 64, 12, 1], [obj_wall, spr_box, 48, 62, 4, 0.125], [obj_wall, spr_box, 56, 60, 4, 0.125], [obj_wall, spr_box, 64, 58, 4, 0.125], [obj_wall, spr_box, 72, 56, 4, 0.125]]), [53.828427, 42.343146],
        function(inst, tiles) { for (var _i = 0; _i < 8; _i++) { move_and_collide(4, 0, obj_wall); } return [x, y]; });
    check("staircase_10_calls_3_2", scene([[obj_a, spr_box, 30, 48], [obj_wall, spr_box, 0, 64, 12, 1], [obj_wall, spr_box, 48, 62, 4, 0.125], [obj_wall, spr_box, 56, 60, 4, 0.125], [obj_wall, spr_box, 64, 58, 4, 0.125], [obj_wall, spr_box, 72, 56, 4, 0.125]]), [31.633883, 48.323223],
        function(inst, tiles) { for (var _i = 0; _i < 10; _i++) { move_and_collide(3, 2, obj_wall); } return [x, y]; });
    check("corner_nudge_0", scene([[obj_a, spr_box, 46.25, 14.125], [obj_wall, spr_box, 32, 32]]), [48.106155, 18.606155, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 5.25, obj_wall); return [x, y, array_length(_a)]; });
    check("corner_nudge_3", scene([[obj_a, spr_box, 17, 13.75], [obj_wall, spr_box, 32, 32]]), [15.917243, 17.446765, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 6.125, obj_wall); return [x, y, array_length(_a)]; });
    check("both_sides_free_right", scene([[obj_a, spr_dot, 8, 8], [obj_wall, spr_dot, 10, 8]]), [15.414214, 6.585786, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall); return [x, y, array_length(_a)]; });
    check("both_sides_free_down", scene([[obj_a, spr_dot, 10, 6], [obj_wall, spr_dot, 10, 8]]), [11.414214, 13.414214, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 8, obj_wall); return [x, y, array_length(_a)]; });
    check("both_sides_free_up", scene([[obj_a, spr_dot, 10, 10], [obj_wall, spr_dot, 10, 8]]), [8.585786, 2.585786, 1],
        function(inst, tiles) { var _a = move_and_collide(0, -8, obj_wall); return [x, y, array_length(_a)]; });
    check("slope_slope_precise_up_0", scene([[obj_a, spr_solidpx, 47.5, 48], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [51.573985, 44.420272, 1],
        function(inst, tiles) { var _a = move_and_collide(6.75, 0, all); return [x, y, array_length(_a) > 0]; });
    check("slope_slope_precise_up_1", scene([[obj_a, spr_solidpx, 65.25, 48], [obj_slope, spr_slope, 64, 32, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [59.769922, 42.519922, 2],
        function(inst, tiles) { var _a = move_and_collide(-7.75, 0, all); return [x, y, array_length(_a)]; });
    check("slope_slope_precise_up_2", scene([[obj_a, spr_solidpx, 46.875, 48], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [51.099874, 44.287689, 1],
        function(inst, tiles) { var _a = move_and_collide(7, 0, all, 8); return [x, y, array_length(_a)]; });
    check("slope_slope_precise_up_3", scene([[obj_a, spr_solidpx, 65.5, 48], [obj_slope, spr_slope, 64, 32, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [61.161104, 44.405541, 1],
        function(inst, tiles) { var _a = move_and_collide(-7.625, 0, all, 6); return [x, y, array_length(_a) > 0]; });
    check("slope_slope_mixed_up_0", scene([[obj_a, spr_box, 46.125, 48], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [49.931869, 46.011262, 1],
        function(inst, tiles) { var _a = move_and_collide(5.625, 0, all); return [x, y, array_length(_a) > 0]; });
    check("slope_slope_mixed_up_1", scene([[obj_a, spr_box, 64.5, 48], [obj_slope, spr_slope, 64, 32, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [61.859454, 46.453204, 2],
        function(inst, tiles) { var _a = move_and_collide(-4.375, 0, all); return [x, y, array_length(_a)]; });
    check("slope_slope_mixed_up_2", scene([[obj_a, spr_box, 47.5, 48], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [50.672716, 44.442369, 1],
        function(inst, tiles) { var _a = move_and_collide(5.75, 0, all, 8); return [x, y, array_length(_a) > 0]; });
    check("slope_slope_mixed_up_3", scene([[obj_a, spr_box, 65.875, 48], [obj_slope, spr_slope, 64, 32, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [62.712413, 46.099651, 1],
        function(inst, tiles) { var _a = move_and_collide(-5.375, 0, all, 8); return [x, y, array_length(_a) > 0]; });
    check("slope_slope_mixed_climb", scene([[obj_a, spr_box, 44.125, 48], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [54.884646, 40.243922],
        function(inst, tiles) { for (var _i = 0; _i < 4; _i++) { move_and_collide(4.875, 0, all); } return [x, y]; });
    check("slope_shallow_precise_up_0", scene([[obj_a, spr_solidpx, 46.375, 48], [obj_slope, spr_shallow, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [51.958408, 45.083185, 1],
        function(inst, tiles) { var _a = move_and_collide(8.25, 0, all); return [x, y, array_length(_a) > 0]; });
    check("slope_shallow_precise_up_1", scene([[obj_a, spr_solidpx, 64.875, 48], [obj_slope, spr_shallow, 64, 32, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [58.047112, 43.359612, 1],
        function(inst, tiles) { var _a = move_and_collide(-8.75, 0, all); return [x, y, array_length(_a) > 0]; });
    check("slope_shallow_precise_up_2", scene([[obj_a, spr_solidpx, 48, 48], [obj_slope, spr_shallow, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [52.101983, 46.475301, 1],
        function(inst, tiles) { var _a = move_and_collide(5.75, 0, all, 8); return [x, y, array_length(_a) > 0]; });
    check("slope_shallow_precise_up_3", scene([[obj_a, spr_solidpx, 64.5, 48], [obj_slope, spr_shallow, 64, 32, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [59.595455, 46.17699, 1],
        function(inst, tiles) { var _a = move_and_collide(-6.875, 0, all, 8); return [x, y, array_length(_a) > 0]; });
    check("slope_shallow_precise_climb", scene([[obj_a, spr_solidpx, 45, 48], [obj_slope, spr_shallow, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [57.181981, 42.431534],
        function(inst, tiles) { for (var _i = 0; _i < 4; _i++) { move_and_collide(4.5, 0, all); } return [x, y]; });
    check("slope_shallow_mixed_up_0", scene([[obj_a, spr_box, 46.25, 48], [obj_slope, spr_shallow, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [50.479854, 45.790291, 1],
        function(inst, tiles) { var _a = move_and_collide(6.25, 0, all); return [x, y, array_length(_a) > 0]; });
    check("slope_shallow_mixed_up_1", scene([[obj_a, spr_box, 64.125, 48], [obj_slope, spr_shallow, 64, 32, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [60.233534, 45.967068, 1],
        function(inst, tiles) { var _a = move_and_collide(-5.75, 0, all); return [x, y, array_length(_a) > 0]; });
    check("slope_shallow_mixed_up_2", scene([[obj_a, spr_box, 47, 48], [obj_slope, spr_shallow, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [49.721296, 46.364816, 1],
        function(inst, tiles) { var _a = move_and_collide(4.625, 0, all, 8); return [x, y, array_length(_a) > 0]; });
    check("slope_shallow_mixed_up_3", scene([[obj_a, spr_box, 64.625, 48], [obj_slope, spr_shallow, 64, 32, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [59.379981, 43.889942, 1],
        function(inst, tiles) { var _a = move_and_collide(-7.75, 0, all, 8); return [x, y, array_length(_a) > 0]; });
    check("slope_shallow_mixed_climb", scene([[obj_a, spr_box, 45.25, 48], [obj_slope, spr_shallow, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [58.227476, 42.431534],
        function(inst, tiles) { for (var _i = 0; _i < 4; _i++) { move_and_collide(4.5, 0, all); } return [x, y]; });
    check("slope_steep_precise_up_1", scene([[obj_a, spr_solidpx, 65.25, 48], [obj_slope, spr_steep, 64, 16, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [63.5625, 48, 1],
        function(inst, tiles) { var _a = move_and_collide(-6.75, 0, all); return [x, y, array_length(_a) > 0]; });
    check("slope_steep_precise_up_3", scene([[obj_a, spr_solidpx, 64.75, 48], [obj_slope, spr_steep, 64, 16, -2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [63.71875, 48, 1],
        function(inst, tiles) { var _a = move_and_collide(-4.125, 0, all, 8); return [x, y, array_length(_a) > 0]; });
    check("slope_steep_precise_climb", scene([[obj_a, spr_solidpx, 45.875, 48], [obj_slope, spr_steep, 64, 16, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [48.125, 48],
        function(inst, tiles) { for (var _i = 0; _i < 4; _i++) { move_and_collide(4.5, 0, all); } return [x, y]; });
    check("slope_fall_onto_precise_0", scene([[obj_a, spr_solidpx, 64, 30.125], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [61.87868, 34.18566, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 6, all); return [x, y, array_length(_a)]; });
    check("slope_fall_onto_precise_1", scene([[obj_a, spr_solidpx, 64, 30.75], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [58.343146, 36.406854, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 8, all); return [x, y, array_length(_a)]; });
    check("slope_fall_onto_mixed_0", scene([[obj_a, spr_box, 64, 30.5], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [60.685437, 34.272209, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 6.25, all); return [x, y, array_length(_a)]; });
    check("slope_fall_onto_mixed_1", scene([[obj_a, spr_box, 64, 29.25], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [60.088816, 35.004934, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 7.375, all); return [x, y, array_length(_a)]; });
    check("offset_step_0_m1", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 62, 4, 0.125]]), [37.414214, 45.171573, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, 0, -1); return [x, y, array_length(_a)]; });
    check("offset_step_0_1", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 62, 4, 0.125]]), [32, 48, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, 0, 1); return [x, y, array_length(_a) > 0]; });
    check("offset_step_m1_m1", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 62, 4, 0.125]]), [36.828427, 46, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, -1, -1); return [x, y, array_length(_a)]; });
    check("offset_ledge_1_0", scene([[obj_a, spr_box, 46.25, 14.125], [obj_wall, spr_box, 32, 32]]), [48.724874, 18.862437, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 7, obj_wall, 4, 1, 0); return [x, y, array_length(_a)]; });
    check("offset_ledge_m1_0", scene([[obj_a, spr_box, 46.25, 14.125], [obj_wall, spr_box, 32, 32]]), [46.25, 15.875, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 7, obj_wall, 4, -1, 0); return [x, y, array_length(_a)]; });
    check("offset_ledge_0_1", scene([[obj_a, spr_box, 46.25, 14.125], [obj_wall, spr_box, 32, 32]]), [46.25, 15.875, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 7, obj_wall, 4, 0, 1); return [x, y, array_length(_a)]; });
    check("offset_ledge_3_m4", scene([[obj_a, spr_box, 46.25, 14.125], [obj_wall, spr_box, 32, 32]]), [47.734924, 18.119975, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 7, obj_wall, 4, 3, -4); return [x, y, array_length(_a)]; });
    check("offset_wall_m1_0", scene([[obj_a, spr_box, 78.125, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.125, 40, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, -1, 0); return [x, y, array_length(_a)]; });
    check("offset_wall_0_1", scene([[obj_a, spr_box, 78.125, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.125, 40, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, 0, 1); return [x, y, array_length(_a)]; });
    check("offset_wall_0_m1", scene([[obj_a, spr_box, 78.125, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.125, 40, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, 0, -1); return [x, y, array_length(_a)]; });
    check("offset_slope_0", scene([[obj_a, spr_solidpx, 47.125, 48], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [52.392228, 44.420272, 1],
        function(inst, tiles) { var _a = move_and_collide(6.75, 0, all, 4, 0, -1); return [x, y, array_length(_a)]; });
    check("offset_slope_1", scene([[obj_a, spr_solidpx, 47.375, 48], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [52.052539, 43.889942, 1],
        function(inst, tiles) { var _a = move_and_collide(7.75, 0, all, 4, 0, -1); return [x, y, array_length(_a)]; });
    check("offset_slope_2", scene([[obj_a, spr_solidpx, 46.5, 48], [obj_slope, spr_slope, 64, 32, 2, 2], [obj_floor, spr_box, -32, 64, 14, 1]]), [47.9375, 48, 1],
        function(inst, tiles) { var _a = move_and_collide(5.75, 0, all, 4, 0, 1); return [x, y, array_length(_a) > 0]; });
    check("max_free_8_0_3_m1", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [35, 32, 0],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, 0, 0, 3, -1); return [x, y, array_length(_a)]; });
    check("max_free_0_8_m1_2p5", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [32, 34.5, 0],
        function(inst, tiles) { var _a = move_and_collide(0, 8, obj_wall, 4, 0, 0, -1, 2.5); return [x, y, array_length(_a)]; });
    check("max_free_6_8_2_m1", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [34, 40, 0],
        function(inst, tiles) { var _a = move_and_collide(6, 8, obj_wall, 4, 0, 0, 2, -1); return [x, y, array_length(_a)]; });
    check("max_free_6_8_m1_0", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [38, 32, 0],
        function(inst, tiles) { var _a = move_and_collide(6, 8, obj_wall, 4, 0, 0, -1, 0); return [x, y, array_length(_a)]; });
    check("max_free_6_m8_0_0", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [32, 32, 0],
        function(inst, tiles) { var _a = move_and_collide(6, -8, obj_wall, 4, 0, 0, 0, 0); return [x, y, array_length(_a)]; });
    check("max_free_6_8_10_10", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [38, 40, 0],
        function(inst, tiles) { var _a = move_and_collide(6, 8, obj_wall, 4, 0, 0, 10, 10); return [x, y, array_length(_a)]; });
    check("max_free_6_8_m1_m1", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [38, 40, 0],
        function(inst, tiles) { var _a = move_and_collide(6, 8, obj_wall, 4, 0, 0, -1, -1); return [x, y, array_length(_a)]; });
    check("max_free_m6_m8_4_4", scene([[obj_a, spr_box, 32, 32], [obj_wall, spr_box, 200, 200]]), [28, 28, 0],
        function(inst, tiles) { var _a = move_and_collide(-6, -8, obj_wall, 4, 0, 0, 4, 4); return [x, y, array_length(_a)]; });
    check("max_on_floor_4_4_4_m1", scene([[obj_a, spr_box, 40, 80], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [44, 80, 1],
        function(inst, tiles) { var _a = move_and_collide(4, 4, obj_wall, 4, 0, 0, 4, -1); return [x, y, array_length(_a)]; });
    check("max_on_floor_4_4_m1_m1", scene([[obj_a, spr_box, 40, 80], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [45.656854, 80, 1],
        function(inst, tiles) { var _a = move_and_collide(4, 4, obj_wall, 4, 0, 0, -1, -1); return [x, y, array_length(_a)]; });
    check("max_on_floor_2_8_2_m1", scene([[obj_a, spr_box, 40, 80], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [42, 80.353553, 1],
        function(inst, tiles) { var _a = move_and_collide(2, 8, obj_wall, 4, 0, 0, 2, -1); return [x, y, array_length(_a)]; });
    check("max_on_floor_2_8_0_m1", scene([[obj_a, spr_box, 40, 80], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 80.353553, 1],
        function(inst, tiles) { var _a = move_and_collide(2, 8, obj_wall, 4, 0, 0, 0, -1); return [x, y, array_length(_a)]; });
    check("max_on_floor_m3_6_3_m1", scene([[obj_a, spr_box, 40, 80], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [37, 80, 1],
        function(inst, tiles) { var _a = move_and_collide(-3, 6, obj_wall, 4, 0, 0, 3, -1); return [x, y, array_length(_a)]; });
    check("max_on_floor_4_1_4_0", scene([[obj_a, spr_box, 40, 80], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [44, 80, 0],
        function(inst, tiles) { var _a = move_and_collide(4, 1, obj_wall, 4, 0, 0, 4, 0); return [x, y, array_length(_a)]; });
    check("max_on_floor_m3_6_m1_0", scene([[obj_a, spr_box, 40, 80], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [37, 80, 0],
        function(inst, tiles) { var _a = move_and_collide(-3, 6, obj_wall, 4, 0, 0, -1, 0); return [x, y, array_length(_a)]; });
    check("max_step_m1_0", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 62, 4, 0.125]]), [32, 48, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, 0, 0, -1, 0); return [x, y, array_length(_a)]; });
    check("max_step_m1_2", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 62, 4, 0.125]]), [37.414214, 46, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, 0, 0, -1, 2); return [x, y, array_length(_a) > 0]; });
    check("max_step_3_m1", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 62, 4, 0.125]]), [35, 45.171573, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall, 4, 0, 0, 3, -1); return [x, y, array_length(_a) > 0]; });
    check("tiles_free", scene([[obj_a, spr_box, 30, 24]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [35, 27, 0],
        function(inst, tiles) { var _a = move_and_collide(5, 3, tiles); return [x, y, array_length(_a)]; });
    check("tiles_ceiling", scene([[obj_a, spr_box, 24, 19]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [22.585786, 15.585786, 1],
        function(inst, tiles) { var _a = move_and_collide(0, -8, tiles); return [x, y, array_length(_a)]; });
    check("tiles_left_wall", scene([[obj_a, spr_box, 21.25, 30]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [16, 30, 1],
        function(inst, tiles) { var _a = move_and_collide(-7, 0, tiles); return [x, y, array_length(_a)]; });
    check("tiles_right_wall", scene([[obj_a, spr_box, 77, 30]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [80.414214, 28.585786, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, tiles); return [x, y, array_length(_a)]; });
    check("tiles_walk_on_floor", scene([[obj_a, spr_box, 24, 64]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [29, 64, 0],
        function(inst, tiles) { var _a = move_and_collide(5, 0, tiles); return [x, y, array_length(_a)]; });
    check("tiles_block", scene([[obj_a, spr_box, 45, 64]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [48.414214, 62.585786, 1],
        function(inst, tiles) { var _a = move_and_collide(8, 0, tiles); return [x, y, array_length(_a)]; });
    check("tiles_clip_block_corner", scene([[obj_a, spr_box, 47, 49.25]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [52.56066, 48.18934, 1],
        function(inst, tiles) { var _a = move_and_collide(6, 0, tiles); return [x, y, array_length(_a)]; });
    check("tiles_one_tile_shaft", scene([[obj_a, spr_box, 80, 44]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [80, 56, 0],
        function(inst, tiles) { var _a = move_and_collide(0, 12, tiles); return [x, y, array_length(_a)]; });
    check("tiles_shaft_nudge", scene([[obj_a, spr_box, 78.75, 47]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [80.164214, 54.414214, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 8, tiles); return [x, y, array_length(_a)]; });
    check("tiles_diagonal_1", scene([[obj_a, spr_hero, 27.75, 77.75]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [30.507044, 80.482995, 1],
        function(inst, tiles) { var _a = move_and_collide(3.25, 7.75, tiles); return [x, y, array_length(_a)]; });
    check("tiles_diagonal_2", scene([[obj_a, spr_box, 18.625, 61.25]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [24.939563, 63.443131, 1],
        function(inst, tiles) { var _a = move_and_collide(6, 6.375, tiles); return [x, y, array_length(_a)]; });
    check("tiles_diagonal_3", scene([[obj_a, spr_hero, 26.625, 79.375]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [35.817388, 79.198223, 1],
        function(inst, tiles) { var _a = move_and_collide(6.625, 6.375, tiles); return [x, y, array_length(_a)]; });
    check("tiles_diagonal_4", scene([[obj_a, spr_box, 17.125, 63.125]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [20.396749, 64.365847, 1],
        function(inst, tiles) { var _a = move_and_collide(2.125, 3.25, tiles, 8, 0, 0, -1, -1); return [x, y, array_length(_a)]; });
    check("tiles_diagonal_5", scene([[obj_a, spr_hero, 27.875, 79.5]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [23.648032, 80.249133, 1],
        function(inst, tiles) { var _a = move_and_collide(-5.875, 3.75, tiles, 6, 0, 0, -1, -1); return [x, y, array_length(_a)]; });
    check("tiles_diagonal_6", scene([[obj_a, spr_box, 17.5, 63.125]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [17.390625, 64.0625, 1],
        function(inst, tiles) { var _a = move_and_collide(-0.875, 7.5, tiles, 8, 0, 0, -1, -1); return [x, y, array_length(_a)]; });
    check("tiles_diagonal_7", scene([[obj_a, spr_hero, 26.375, 78.375]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [23.875, 80.1875, 1],
        function(inst, tiles) { var _a = move_and_collide(-5, 3.625, tiles, 8, 0, 0, -1, -1); return [x, y, array_length(_a)]; });
    check("tiles_returned_id", scene([[obj_a, spr_box, 24, 61]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [25.414214, 64.414214, 1, 1],
        function(inst, tiles) { var _a = move_and_collide(0, 8, tiles); var _e = _a[0]; return [x, y, array_length(_a), _e == tiles]; });
    check("targets_object_and_tiles_7_0", scene([[obj_a, spr_box, 24, 62.125], [obj_crate, spr_box, 42, 32, 1, 3], [obj_child, spr_box, 6, 32, 1, 3]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [25.75, 62.125, 1],
        function(inst, tiles) { var _a = move_and_collide(7, 0, [obj_crate, tiles]); return [x, y, array_length(_a) > 0]; });
    check("targets_object_and_tiles_m6_6", scene([[obj_a, spr_box, 24, 62.125], [obj_crate, spr_box, 42, 32, 1, 3], [obj_child, spr_box, 6, 32, 1, 3]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [16.136039, 63.625, 1],
        function(inst, tiles) { var _a = move_and_collide(-6, 6, [obj_crate, tiles]); return [x, y, array_length(_a)]; });
    check("targets_objects_7_0", scene([[obj_a, spr_box, 24, 62.125], [obj_crate, spr_box, 42, 32, 1, 3], [obj_child, spr_box, 6, 32, 1, 3]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [25.75, 62.125, 1],
        function(inst, tiles) { var _a = move_and_collide(7, 0, [obj_crate, obj_parent]); return [x, y, array_length(_a)]; });
    check("targets_objects_m6_6", scene([[obj_a, spr_box, 24, 62.125], [obj_crate, spr_box, 42, 32, 1, 3], [obj_child, spr_box, 6, 32, 1, 3]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [22.5, 69.988961, 1],
        function(inst, tiles) { var _a = move_and_collide(-6, 6, [obj_crate, obj_parent]); return [x, y, array_length(_a)]; });
    check("targets_ids_7_0", scene([[obj_a, spr_box, 24, 62.125], [obj_crate, spr_box, 42, 32, 1, 3], [obj_child, spr_box, 6, 32, 1, 3]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [25.75, 62.125, 1],
        function(inst, tiles) { var _a = move_and_collide(7, 0, [inst[1], inst[2]]); return [x, y, array_length(_a)]; });
    check("targets_ids_m6_6", scene([[obj_a, spr_box, 24, 62.125], [obj_crate, spr_box, 42, 32, 1, 3], [obj_child, spr_box, 6, 32, 1, 3]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [22.5, 69.988961, 1],
        function(inst, tiles) { var _a = move_and_collide(-6, 6, [inst[1], inst[2]]); return [x, y, array_length(_a)]; });
    check("targets_parent_7_0", scene([[obj_a, spr_box, 24, 62.125], [obj_crate, spr_box, 42, 32, 1, 3], [obj_child, spr_box, 6, 32, 1, 3]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [31, 62.125, 0],
        function(inst, tiles) { var _a = move_and_collide(7, 0, obj_parent); return [x, y, array_length(_a)]; });
    check("targets_parent_m6_6", scene([[obj_a, spr_box, 24, 62.125], [obj_crate, spr_box, 42, 32, 1, 3], [obj_child, spr_box, 6, 32, 1, 3]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [22.5, 69.988961, 1],
        function(inst, tiles) { var _a = move_and_collide(-6, 6, obj_parent); return [x, y, array_length(_a)]; });
    check("targets_all_7_0", scene([[obj_a, spr_box, 24, 62.125], [obj_crate, spr_box, 42, 32, 1, 3], [obj_child, spr_box, 6, 32, 1, 3]], ts_16x16, "1111111 1000001 1000001 1000001 1000101 1111111"), [25.75, 62.125, 1],
        function(inst, tiles) { var _a = move_and_collide(7, 0, all); return [x, y, array_length(_a)]; });
    check("returned_ids_wall", scene([[obj_a, spr_box, 78, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80, 40, 1, 2],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall); var _s = 0; for (var _i = 0; _i < array_length(_a); _i++) { var _e = _a[_i]; _s += power(2, _e.n); } return [x, y, array_length(_a), _s]; });
    check("returned_ids_side_probe_hits_floor", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, 48, 0, 1, 3.0625], [obj_wall, spr_box, 0, 65, 3, 1], [obj_wall, spr_box, 200, 0]]), [39.414214, 49.414214, 1, 2],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall); var _s = 0; for (var _i = 0; _i < array_length(_a); _i++) { var _e = _a[_i]; _s += power(2, _e.n); } return [x, y, array_length(_a), _s]; });
    check("returned_ids_two_walls", scene([[obj_a, spr_small, 32, 48], [obj_wall, spr_small, 37, 49, 0.25, 0.25], [obj_wall, spr_small, 32, 54], [obj_wall, spr_small, 200, 0]]), [38.828427, 45.171573, 1, 2],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall); var _s = 0; for (var _i = 0; _i < array_length(_a); _i++) { var _e = _a[_i]; _s += power(2, _e.n); } return [x, y, array_length(_a), _s]; });
    check("returned_ids_step", scene([[obj_a, spr_box, 32, 48], [obj_wall, spr_box, -32, 64, 14, 1], [obj_wall, spr_box, 48, 63, 4, 0.0625]]), [39.414214, 46.585786, 1, 4],
        function(inst, tiles) { var _a = move_and_collide(8, 0, obj_wall); var _s = 0; for (var _i = 0; _i < array_length(_a); _i++) { var _e = _a[_i]; _s += power(2, _e.n); } return [x, y, array_length(_a), _s]; });
    check("leaves_speed_alone", scene([[obj_a, spr_box, 78, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80, 40, 3, -4, 5],
        function(inst, tiles) { hspeed = 3; vspeed = -4; move_and_collide(8, 0, obj_wall); return [x, y, hspeed, vspeed, speed]; });
}
