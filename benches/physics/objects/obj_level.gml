// runtime/physics/examples/bare_boxes.rs is the same scene in the bare library.

#event create
for (var _i = 0; _i < 1000; _i++) {
    var _row = _i div 50;
    instance_create_depth(24 + _i mod 50 * 19 + _row mod 3 * 7, 490 - _row * 20, 0, obj_box);
}
global.touches = 0;
frames = 0;

#event step_end
if (++frames == 600) {
    var _sum = 0;
    with (obj_box) _sum += x + 3 * y;
    show_debug_message(round(_sum / 10));
    game_end();
}
