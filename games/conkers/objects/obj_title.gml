// The title, and choosing a level.

#event properties
parent_index = obj_scene;

#event create
event_inherited();
choice = max(array_find_index(global.levels, function(_level) { return _level.stars == 0; }), 0);

function card_x(_number) {
    return 76 + _number * 58;
}

#event step
if (!is_playing()) exit;
var _wanted = choice + input_pressed(vk_right, gp_padr) - input_pressed(vk_left, gp_padl);
if (_wanted == clamp(_wanted, 0, array_length(global.levels) - 1) && level_is_open(_wanted)) choice = _wanted;
var _start = input_confirm();
for (var _i = 0; _i < array_length(global.levels); _i++) {
    var _is_under = point_in_rectangle(mouse_x, mouse_y, card_x(_i), 84, card_x(_i) + 52, 120);
    if (_is_under && mouse_check_button_pressed(mb_left) && level_is_open(_i)) {
        choice = _i;
        _start = true;
    }
}
if (_start) {
    play(snd_click);
    fade_to(global.levels[choice].place);
}

#event draw_gui
if (global.menu != undefined) exit;
draw_sprite(spr_logo, 0, SCREEN_WIDTH / 2, 56 + round(sin(current_time / 500)));
for (var _i = 0; _i < array_length(global.levels); _i++) {
    draw_sprite_stretched(spr_button, _i == choice, card_x(_i), 84, 52, 36);
    draw_label(card_x(_i) + 26, 89, level_is_open(_i) ? $"LEVEL {_i + 1}" : "LOCKED", level_is_open(_i) ? CREAM : #b8a8b0);
    draw_stars(card_x(_i) + 26, 108, global.levels[_i].stars);
}
draw_label(SCREEN_WIDTH / 2, 168, "SPACE: PLAY    ESC: MENU    F11: FULL SCREEN");
