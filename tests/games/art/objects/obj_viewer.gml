#event create
shown = [];
describe = function(sprite) {
    var frames = sprite_get_info(sprite).frame_info ?? [{ duration: 1 }];
    var lengths = array_map(frames, function(frame) { return frame.duration; });
    show_debug_message($"{sprite_get_name(sprite)} {sprite_get_speed(sprite)} {lengths} {sprite_get_xoffset(sprite)}");
};

#event draw
for (var i = 0; i < array_length(shown); i++) {
    draw_sprite_stretched(shown[i][0], shown[i][1], 4 * i, 0, 4, 4);
}
