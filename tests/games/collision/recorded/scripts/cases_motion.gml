function cases_motion() {
    check("coupling_up", scene([[obj_a, spr_box, 32, 32]]), [4, 90, 0, -4, 32, 32],
        function(inst, tiles) { speed = 4; direction = 90; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_fractional_direction", scene([[obj_a, spr_box, 32, 32]]), [4, 22.5, 3.695516, -1.530732, 32, 32],
        function(inst, tiles) { speed = 4; direction = 22.5; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_direction_negative", scene([[obj_a, spr_box, 32, 32]]), [2, 270, 0, 2, 32, 32],
        function(inst, tiles) { speed = 2; direction = -90; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_direction_765", scene([[obj_a, spr_box, 32, 32]]), [2, 45, 1.414212, -1.414212, 32, 32],
        function(inst, tiles) { speed = 2; direction = 765; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_direction_m750", scene([[obj_a, spr_box, 32, 32]]), [2, 330, 1.73205, 1, 32, 32],
        function(inst, tiles) { speed = 2; direction = -750; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_h3_v4", scene([[obj_a, spr_box, 32, 32]]), [5, 306.869898, 3, 4, 32, 32],
        function(inst, tiles) { hspeed = 3; vspeed = 4; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_hm3_vm4", scene([[obj_a, spr_box, 32, 32]]), [5, 126.869897, -3, -4, 32, 32],
        function(inst, tiles) { hspeed = -3; vspeed = -4; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_v_only_down", scene([[obj_a, spr_box, 32, 32]]), [1.5, 270, 0, 1.5, 32, 32],
        function(inst, tiles) { vspeed = 1.5; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_speed_rescales", scene([[obj_a, spr_box, 32, 32]]), [10, 53.130102, 6, -8, 32, 32],
        function(inst, tiles) { hspeed = 3; vspeed = -4; speed = 10; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_direction_turns", scene([[obj_a, spr_box, 32, 32]]), [5, 180, -5, 0, 32, 32],
        function(inst, tiles) { hspeed = 3; vspeed = -4; direction = 180; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_zeroing_components", scene([[obj_a, spr_box, 32, 32]]), [0, 270, 0, 0, 32, 32],
        function(inst, tiles) { hspeed = -3; vspeed = 4; hspeed = 0; vspeed = 0; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_hspeed_makes_speed_positive", scene([[obj_a, spr_box, 32, 32]]), [3, 180, -3, 0, 32, 32],
        function(inst, tiles) { speed = -2; hspeed = -3; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_reverse_hspeed", scene([[obj_a, spr_box, 32, 32]]), [4, 150, -3.4641, -2, 32, 32],
        function(inst, tiles) { speed = 4; direction = 30; hspeed = -hspeed; return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_motion_set", scene([[obj_a, spr_box, 32, 32]]), [6, 120, -3, -5.19615, 32, 32],
        function(inst, tiles) { motion_set(120, 6); return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_motion_add", scene([[obj_a, spr_box, 32, 32]]), [5, 53.130102, 3, -4, 32, 32],
        function(inst, tiles) { motion_set(0, 3); motion_add(90, 4); return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_motion_add_oblique", scene([[obj_a, spr_box, 32, 32]]), [3.050218, 193.462154, -2.96641, 0.7101, 32, 32],
        function(inst, tiles) { motion_set(30, 2); motion_add(200, 5); return [speed, direction, hspeed, vspeed, x, y]; });
    check("coupling_towards_point_up_left", scene([[obj_a, spr_box, 32, 32]]), [3, 135, -2.121318, -2.121318, 32, 32],
        function(inst, tiles) { move_towards_point(0, 0, 3); return [speed, direction, hspeed, vspeed, x, y]; });
    check("contact_all_40_40_0_100", scene([[obj_a, spr_box, 40, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80, 40],
        function(inst, tiles) { move_contact_all(0, 100); return [x, y]; });
    check("contact_all_40p25_40_0_100", scene([[obj_a, spr_box, 40.25, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.25, 40],
        function(inst, tiles) { move_contact_all(0, 100); return [x, y]; });
    check("contact_all_40p75_40_0_100", scene([[obj_a, spr_box, 40.75, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [79.75, 40],
        function(inst, tiles) { move_contact_all(0, 100); return [x, y]; });
    check("contact_all_40p25_40_180_100", scene([[obj_a, spr_box, 40.25, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [0.25, 40],
        function(inst, tiles) { move_contact_all(180, 100); return [x, y]; });
    check("contact_all_40_40p75_90_100", scene([[obj_a, spr_box, 40, 40.75], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, -0.25],
        function(inst, tiles) { move_contact_all(90, 100); return [x, y]; });
    check("contact_all_40_40_270_0", scene([[obj_a, spr_box, 40, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 80],
        function(inst, tiles) { move_contact_all(270, 0); return [x, y]; });
    check("contact_all_40_40_0_10", scene([[obj_a, spr_box, 40, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [50, 40],
        function(inst, tiles) { move_contact_all(0, 10); return [x, y]; });
    check("contact_all_50_40_45_100", scene([[obj_a, spr_box, 50, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.405592, 9.594408],
        function(inst, tiles) { move_contact_all(45, 100); return [x, y]; });
    check("contact_all_80_40_0_10", scene([[obj_a, spr_box, 80, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80, 40],
        function(inst, tiles) { move_contact_all(0, 10); return [x, y]; });
    check("contact_solid_0_100", scene([[obj_a, spr_box, 40.25, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.25, 40],
        function(inst, tiles) { inst[1].solid = true; inst[2].solid = true; inst[3].solid = true; inst[4].solid = true; move_contact_solid(0, 100); return [x, y]; });
    check("contact_solid_270_12", scene([[obj_a, spr_box, 40.25, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40.25, 52],
        function(inst, tiles) { inst[1].solid = true; inst[2].solid = true; inst[3].solid = true; inst[4].solid = true; move_contact_solid(270, 12); return [x, y]; });
    check("contact_solid_120_m1", scene([[obj_a, spr_box, 40.25, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [17.25, 0.162831],
        function(inst, tiles) { inst[1].solid = true; inst[2].solid = true; inst[3].solid = true; inst[4].solid = true; move_contact_solid(120, -1); return [x, y]; });
    check("contact_solid_passes_non_solid", scene([[obj_a, spr_box, 0, 0], [obj_wall, spr_box, 32, 0], [obj_wall, spr_box, 80, 0]]), [64, 0],
        function(inst, tiles) { inst[2].solid = true; move_contact_solid(0, 200); return [x, y]; });
    check("contact_ignores_tiles", scene([[obj_a, spr_box, 0, 0]], ts_16x16, "00100"), [60, 0],
        function(inst, tiles) { move_contact_all(0, 60); return [x, y]; });
    check("outside_all_180_100", scene([[obj_a, spr_box, 85.25, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80.25, 40],
        function(inst, tiles) { move_outside_all(180, 100); return [x, y]; });
    check("bounce_all_right", scene([[obj_a, spr_box, 79, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [79, 40, -3, 2],
        function(inst, tiles) { hspeed = 3; vspeed = 2; move_bounce_all(false); return [x, y, hspeed, vspeed]; });
    check("bounce_all_left", scene([[obj_a, spr_box, 1, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [1, 40, 3, 2],
        function(inst, tiles) { hspeed = -3; vspeed = 2; move_bounce_all(false); return [x, y, hspeed, vspeed]; });
    check("bounce_all_floor", scene([[obj_a, spr_box, 40, 79], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 79, 2, -4],
        function(inst, tiles) { hspeed = 2; vspeed = 4; move_bounce_all(false); return [x, y, hspeed, vspeed]; });
    check("bounce_all_corner", scene([[obj_a, spr_box, 79, 79], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [79, 79, -3, -4],
        function(inst, tiles) { hspeed = 3; vspeed = 4; move_bounce_all(false); return [x, y, hspeed, vspeed]; });
    check("bounce_all_clear", scene([[obj_a, spr_box, 40, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 40, 3, 4],
        function(inst, tiles) { hspeed = 3; vspeed = 4; move_bounce_all(false); return [x, y, hspeed, vspeed]; });
    check("bounce_all_outer_corner", scene([[obj_a, spr_box, 15, 15], [obj_wall, spr_box, 32, 32]]), [15, 15, -3, -4],
        function(inst, tiles) { hspeed = 3; vspeed = 4; move_bounce_all(false); return [x, y, hspeed, vspeed]; });
    check("bounce_solid_ignores_non_solid", scene([[obj_a, spr_box, 79, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [79, 40, 3, 2],
        function(inst, tiles) { hspeed = 3; vspeed = 2; move_bounce_solid(false); return [x, y, hspeed, vspeed]; });
    check("bounce_overlapping_returns_to_previous", scene([[obj_a, spr_box, 79, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [79, 40, -3, 2],
        function(inst, tiles) { xprevious = 79; yprevious = 40; x = 82; y = 42; hspeed = 3; vspeed = 2; move_bounce_all(false); return [x, y, hspeed, vspeed]; });
    check("bounce_advanced_floor", scene([[obj_a, spr_box, 40, 79], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [40, 79, 2, -3.4641],
        function(inst, tiles) { speed = 4; direction = 300; move_bounce_all(true); return [x, y, hspeed, vspeed]; });
    check("bounce_advanced_head_on", scene([[obj_a, spr_box, 80, 40], [obj_wall, spr_box, 96, -64, 1, 16], [obj_wall, spr_box, -16, -64, 1, 16], [obj_wall, spr_box, 0, 96, 6, 1], [obj_wall, spr_box, 0, -16, 6, 1]]), [80, 40, -4, 0],
        function(inst, tiles) { speed = 4; direction = 0; move_bounce_all(true); return [x, y, hspeed, vspeed]; });
}
