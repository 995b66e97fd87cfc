function test_the_arrows_move_the_player() {
    play_key(vk_right, 10);
    assert_true(obj_player.x > obj_player.xstart);
}

function test_a_wall_stops_the_player() {
    play_key(vk_left, 60);
    assert_near(obj_player.bbox_left, 32, 1);
}
