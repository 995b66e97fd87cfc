function test_the_player_lands_on_the_floor() {
    play_frames(60);
    assert_equal(obj_player.bbox_bottom, room_height - 32);
}

function test_space_jumps() {
    play_frames(60);
    var _floor = obj_player.y;
    play_key(vk_space, 10);
    assert_true(obj_player.y < _floor - 32, "ten frames into a jump");
}
