function test_a_jump_changes_z_and_not_y() {
    play_room(rm_isles);
    play_frames(10);
    var _y = obj_player.y;
    var _z = obj_player.z;
    play_key(vk_space, 10);
    assert_true(obj_player.z > _z);
    assert_equal(obj_player.y, _y);
}

function test_the_sea_costs_a_heart_and_gives_the_player_back() {
    play_room(rm_isles);
    play_frames(10);
    var _hearts = obj_level.hearts;
    obj_player.x = -32;
    play_frames(120);
    assert_equal(obj_level.hearts, _hearts - 1);
    assert_true(obj_player.ground != noone, "back on land");
}
