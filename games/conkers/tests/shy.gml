function test_every_level_stands_until_it_is_hit() {
    for (var _i = 0; _i < array_length(global.levels); _i++) {
        play_room(global.levels[_i].place);
        play_frames(180);
        with (obj_pumpkin) assert_near(point_distance(x, y, xstart, ystart), 0, 3);
        assert_true(instance_number(obj_pumpkin) >= 2);
    }
}

function test_pausing_holds_a_conker_in_the_air() {
    play_room(rm_stalls);
    play_key(vk_space, 5);
    play_key(vk_escape, 2);
    var _x = obj_conker.x;
    play_frames(10);
    assert_near(obj_conker.x, _x, 0);
    play_key(vk_escape, 5);
    assert_true(obj_conker.x > _x);
}

function test_stars_and_options_are_saved() {
    play_room(rm_stalls);
    instance_destroy(obj_pumpkin);
    play_frames(2);
    option_toggle("music");
    global.levels[0].stars = 0;
    global.options.music = true;
    progress_load();
    assert_true(level_is_open(1));
    assert_false(global.options.music);
}
