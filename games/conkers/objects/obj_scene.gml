// The parent of what runs each room. It starts the game, and lets leaves fall from the tree.

#event create
if (!instance_exists(obj_game)) instance_create_depth(0, 0, -100, obj_game);

#event step_begin
if (global.menu == undefined && irandom(50) == 0) {
    var _leaf = { weight: 0, across: random_range(0.2, 0.7), down: random_range(0.2, 0.35), image_blend: choose(#f09c3c, #d0642e) };
    instance_create_depth(random(70), random(30), depth + 1, obj_speck, _leaf);
}
