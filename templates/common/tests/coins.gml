// `gimlet test` runs each function whose name starts with test_, in a game that has just started.

function test_touching_a_coin_collects_it() {
    instance_create_layer(obj_player.x, obj_player.y, "Instances", obj_coin);
    play_frames(1);
    assert_equal(obj_game.coins, 1);
}
