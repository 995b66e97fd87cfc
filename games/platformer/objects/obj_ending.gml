#event properties
sprite_index = spr_player_idle;

#event create
show_debug_message($"The end: home with {global.acorns} acorns");
delete_save();

#event step
if (input_confirm()) {
    reset_progress();
    fade_to(rm_meadow);
}

#event draw
draw_self();

// The acorns that were found, heaped in rows that grow shorter.
var _left = global.acorns;
for (var _row = 0; _left > 0; _row++) {
    var _count = min(max(9 - _row, 1), _left);
    for (var _i = 0; _i < _count; _i++) {
        draw_sprite(spr_acorn, 0, x + 20 + _row * 4 + _i * 8, y - 4 - _row * 7);
    }
    _left -= _count;
}

#event draw_gui
draw_label(210, 36, "HOME AT LAST!", fa_center, GOLD);
draw_label(210, 54, $"{global.acorns} ACORNS FOR THE WINTER");
draw_prompt(168, "PRESS SPACE TO PLAY AGAIN");
