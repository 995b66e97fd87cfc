function test_pausing_stops_the_level_until_play_goes_on() {
    play_key(vk_space);
    play_frames(60);
    play_key(ord("P"));
    play_frames(2);
    assert_false(instance_exists(obj_player));
    play_key(vk_escape);
    play_frames(2);
    assert_true(instance_exists(obj_player));
}

function test_the_title_continues_a_saved_game() {
    write_save({ x: 100, y: 100, crystals_left: [] });
    obj_title.save = read_save();
    play_key(ord("C"));
    play_frames(60);
    assert_equal(obj_level.checkpoint.x, 100);
    assert_equal(global.crystals, global.crystals_in_cave);
}
