function test_the_player_lands_after_a_jump() {
    play_room(rm_cave);
    play_key(vk_space, 10);
    assert_false(obj_player.on_ground);
    play_frames(60);
    assert_true(obj_player.on_ground);
}

function test_the_lamp_burns_a_fifth_in_five_seconds() {
    play_room(rm_cave);
    obj_player.oil = 0.5;
    instance_destroy(obj_beacon);
    play_frames(5 * 60);
    assert_near(obj_player.oil, 0.3, 0.01);
}

function test_lava_puts_the_lamp_out() {
    play_room(rm_cave);
    instance_create_depth(obj_player.x - 8, obj_player.y - 12, 0, obj_lava);
    play_frames(2);
    assert_false(instance_exists(obj_player));
}
