function cases_bbox() {
    check("box_at_32_48", scene([[obj_a, spr_box, 32, 48]]), [32, 48, 48, 64],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_at_10p25_20p75", scene([[obj_a, spr_box, 10.25, 20.75]]), [10.25, 20.75, 26.25, 36.75],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_at_10p5_21p5", scene([[obj_a, spr_box, 10.5, 21.5]]), [10.5, 21.5, 26.5, 37.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_at_m7p375_m0p5", scene([[obj_a, spr_box, -7.375, -0.5]]), [-7.375, -0.5, 8.625, 15.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_scale_2_3", scene([[obj_a, spr_box, 40, 24, 2, 3]]), [40, 24, 72, 72],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_scale_m1_1", scene([[obj_a, spr_box, 40, 24, -1, 1]]), [24, 24, 40, 40],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_scale_1_m1", scene([[obj_a, spr_box, 40.125, 24.625, 1, -1]]), [40.125, 8.625, 56.125, 24.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_scale_m2_m0p5", scene([[obj_a, spr_box, 40.125, 24.625, -2, -0.5]]), [8.125, 16.625, 40.125, 24.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_scale_0p5_0p25", scene([[obj_a, spr_box, 40.125, 24.625, 0.5, 0.25]]), [40.125, 24.625, 48.125, 28.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_scale_1p5_1p125", scene([[obj_a, spr_box, 40.125, 24.625, 1.5, 1.125]]), [40.125, 24.625, 64.125, 42.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("box_scale_m0p75_2p5", scene([[obj_a, spr_box, 40.125, 24.625, -0.75, 2.5]]), [28.125, 24.625, 40.125, 64.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("hero_at_32_48", scene([[obj_a, spr_hero, 32, 48]]), [24, 22, 40, 48],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("hero_at_10p5_21p5", scene([[obj_a, spr_hero, 10.5, 21.5]]), [2.5, -4.5, 18.5, 21.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("hero_at_m7p375_m0p5", scene([[obj_a, spr_hero, -7.375, -0.5]]), [-15.375, -26.5, 0.625, -0.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("hero_scale_2_3", scene([[obj_a, spr_hero, 40, 24, 2, 3]]), [24, -54, 56, 24],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("hero_scale_m1_1", scene([[obj_a, spr_hero, 40, 24, -1, 1]]), [32, -2, 48, 24],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("hero_scale_1_m1", scene([[obj_a, spr_hero, 40.125, 24.625, 1, -1]]), [32.125, 24.625, 48.125, 50.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("hero_scale_m2_m0p5", scene([[obj_a, spr_hero, 40.125, 24.625, -2, -0.5]]), [24.125, 24.625, 56.125, 37.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("hero_scale_0p5_0p25", scene([[obj_a, spr_hero, 40.125, 24.625, 0.5, 0.25]]), [36.125, 18.125, 44.125, 24.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("hero_scale_1p5_1p125", scene([[obj_a, spr_hero, 40.125, 24.625, 1.5, 1.125]]), [28.125, -4.625, 52.125, 24.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_at_32_48", scene([[obj_a, spr_odd, 32, 48]]), [30, 43, 43, 49],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_at_10p25_20p75", scene([[obj_a, spr_odd, 10.25, 20.75]]), [8.25, 15.75, 21.25, 21.75],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_at_10p5_21p5", scene([[obj_a, spr_odd, 10.5, 21.5]]), [8.5, 16.5, 21.5, 22.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_at_m7p375_m0p5", scene([[obj_a, spr_odd, -7.375, -0.5]]), [-9.375, -5.5, 3.625, 0.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_scale_2_3", scene([[obj_a, spr_odd, 40, 24, 2, 3]]), [36, 9, 62, 27],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_scale_m1_1", scene([[obj_a, spr_odd, 40, 24, -1, 1]]), [29, 19, 42, 25],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_scale_1_m1", scene([[obj_a, spr_odd, 40.125, 24.625, 1, -1]]), [38.125, 23.625, 51.125, 29.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_scale_m2_m0p5", scene([[obj_a, spr_odd, 40.125, 24.625, -2, -0.5]]), [18.125, 24.125, 44.125, 27.125],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_scale_0p5_0p25", scene([[obj_a, spr_odd, 40.125, 24.625, 0.5, 0.25]]), [39.125, 23.375, 45.625, 24.875],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_scale_1p5_1p125", scene([[obj_a, spr_odd, 40.125, 24.625, 1.5, 1.125]]), [37.125, 19, 56.625, 25.75],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("odd_scale_m0p75_2p5", scene([[obj_a, spr_odd, 40.125, 24.625, -0.75, 2.5]]), [31.875, 12.125, 41.625, 27.125],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("outside_at_10p5_21p5", scene([[obj_a, spr_outside, 10.5, 21.5]]), [16.5, 7.5, 23.5, 17.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("outside_at_m7p375_m0p5", scene([[obj_a, spr_outside, -7.375, -0.5]]), [-1.375, -14.5, 5.625, -4.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("outside_scale_m1_1", scene([[obj_a, spr_outside, 40, 24, -1, 1]]), [27, 10, 34, 20],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("outside_scale_1_m1", scene([[obj_a, spr_outside, 40.125, 24.625, 1, -1]]), [46.125, 28.625, 53.125, 38.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("outside_scale_0p5_0p25", scene([[obj_a, spr_outside, 40.125, 24.625, 0.5, 0.25]]), [43.125, 21.125, 46.625, 23.625],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("outside_scale_1p5_1p125", scene([[obj_a, spr_outside, 40.125, 24.625, 1.5, 1.125]]), [49.125, 8.875, 59.625, 20.125],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("one_pixel", scene([[obj_a, spr_dot, 5, 7]]), [5, 7, 6, 8],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("zero_scale", scene([[obj_a, spr_hero, 5.5, 7, 0, 0]]), [5.5, 7, 5.5, 7],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("mask_kind_ell", scene([[obj_a, spr_ell, 20.25, 30.5, -1.5, 2]]), [5.25, 18.5, 24.75, 40.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("mask_kind_egg", scene([[obj_a, spr_egg, 20.25, 30.5, -1.5, 2]]), [-24.75, 34.5, 17.25, 66.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("mask_kind_gem", scene([[obj_a, spr_gem, 20.25, 30.5, -1.5, 2]]), [2.25, 6.5, 38.25, 54.5],
        function(inst, tiles) { return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("follows_x_y", scene([[obj_a, spr_hero, 32, 48]]), [24, 26.5, 21.875, 42.5, 47.875],
        function(inst, tiles) { var _l = bbox_left; x += 2.5; y -= 0.125; return [_l, bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("follows_scale", scene([[obj_a, spr_odd, 32, 48]]), [43, 10, 45.5, 36, 48.5],
        function(inst, tiles) { var _r = bbox_right; image_xscale = -2; image_yscale = 0.5; return [_r, bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("mask_index_wins", scene([[obj_a, spr_box, 32, 48]]), [48, 24, 22, 40, 48],
        function(inst, tiles) { var _r = bbox_right; mask_index = spr_hero; return [_r, bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("sprite_change", scene([[obj_a, spr_box, 32, 48]]), [48, 30, 43, 43, 49],
        function(inst, tiles) { var _r = bbox_right; sprite_index = spr_odd; return [_r, bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("no_sprite", scene([[obj_a, spr_box, 32.5, 48]]), [32.5, 48, 32.5, 48],
        function(inst, tiles) { sprite_index = -1; return [bbox_left, bbox_top, bbox_right, bbox_bottom]; });
    check("of_other_instance", scene([[obj_a, spr_box, 0, 0], [obj_b, spr_hero, 50.5, 60.25, -1, 1]]), [42.5, 34.25, 58.5, 60.25],
        function(inst, tiles) { return [inst[1].bbox_left, inst[1].bbox_top, inst[1].bbox_right, inst[1].bbox_bottom]; });
    check("unchanged_by_place_meeting", scene([[obj_a, spr_box, 0.25, 0], [obj_b, spr_box, 40, 0]]), [1, 0.25, 0, 0.25, 0, 16.25, 16],
        function(inst, tiles) { var _m = place_meeting(40, 0, obj_b); return [_m, x, y, bbox_left, bbox_top, bbox_right, bbox_bottom]; });
}
