// A row of a menu. Its UI layer places it, and stretches its sprite.

#event properties
sprite_index = spr_button;
label:string = "";
action:string = "";
row:real = 0;

#event mouse_enter
global.menu_row = row;

#event mouse_left_press
obj_game.chosen = action;

#event draw
image_index = (row == global.menu_row);
draw_self();
var _is_on = global.options[$ action];
if (_is_on == undefined) {
    draw_label(x + sprite_width div 2, y + 3, label);
} else {
    draw_label(x + 6, y + 3, label, CREAM, fa_left);
    draw_label(x + sprite_width - 6, y + 3, _is_on ? "ON" : "OFF", _is_on ? GOLD : #b8a8b0, fa_right);
}
