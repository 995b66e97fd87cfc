function test_space_leaves_the_title() {
    play_key(vk_space);
    play_frames(60);
    assert_equal(room, rm_meadow);
}

function test_holding_space_jumps_higher() {
    assert_true(height_of_jump(30) > height_of_jump(1) + 16);
}

function test_an_acorn_is_gathered() {
    play_room(rm_meadow);
    instance_create_layer(obj_player.x, obj_player.y - 8, "Instances", obj_acorn);
    play_frames(1);
    assert_equal(obj_level.acorns, 1);
}

function test_thorns_take_one_heart() {
    play_room(rm_meadow);
    obj_player.x = obj_thorns.x + 8;
    play_frames(30);
    assert_equal(obj_player.hearts, MAX_HEARTS - 1);
}

/// Holds Space for some frames, and measures the jump in pixels.
function height_of_jump(_frames) {
    play_room(rm_meadow);
    var _top = obj_player.y;
    keyboard_key_press(vk_space);
    for (var _frame = 1; _frame <= 60; _frame++) {
        play_frames(1);
        if (_frame == _frames) keyboard_key_release(vk_space);
        _top = min(_top, obj_player.y);
    }
    return obj_player.ystart - _top;
}
