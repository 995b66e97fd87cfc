// Decides when a level is won or lost.

#event properties
parent_index = obj_scene;

#event create
event_inherited();
number = array_find_index(global.levels, function(_level) { return _level.place == room; });
level = global.levels[number];
outcome = undefined;
stars = 0;
// Frames since the outcome. The result shows after a moment.
since = 0;

#event step
if (!is_playing()) exit;
if (outcome != "won" && !instance_exists(obj_pumpkin)) {
    outcome = "won";
    since = 0;
    stars = min(obj_sling.conkers + 1, 3);
    level.stars = max(level.stars, stars);
    progress_save();
    show_debug_message($"{level.title}: {stars} stars");
} else if (outcome == undefined && obj_sling.conkers == 0 && obj_sling.reload < -240) {
    outcome = "lost";
    show_debug_message($"{level.title}: out of conkers");
}
if (outcome == undefined) exit;
if (++since == 40 && outcome == "won") play(snd_win);
if (since > 40 && (input_confirm() || mouse_check_button_pressed(mb_left))) fade_to(outcome == "won" ? room_next(room) : room);

#event draw_gui
if (global.menu != undefined) exit;
draw_label(SCREEN_WIDTH - 5, 4, level.title, CREAM, fa_right);
if (number == 0 && obj_sling.conkers == 4) {
    draw_label(SCREEN_WIDTH - 5, 17, "BRING THE PUMPKINS TO THE GROUND", GOLD, fa_right);
    draw_label(SCREEN_WIDTH - 5, 168, "DRAG AND LET GO, OR ARROWS AND SPACE", CREAM, fa_right);
}
if (since >= 40) {
    draw_sprite_stretched(spr_panel, 0, 100, 44, 120, 62);
    draw_label(160, 52, outcome == "won" ? "ALL DOWN!" : "OUT OF CONKERS", GOLD);
    draw_stars(160, 74, min(stars, (since - 40) div 10));
    draw_label(160, 87, outcome == "won" ? "SPACE: GO ON" : "SPACE: TRY AGAIN");
}
