// Lasts the whole game. It works the menus and fades between rooms.

#event properties
persistent = true;

#event create
display_set_gui_size(SCREEN_WIDTH, SCREEN_HEIGHT);
progress_load();
next_room = undefined;
darkness = 1;
chosen = undefined;

#event step_end After the room has had its turn, so that the key that closes a menu does not also shoot
if (keyboard_check_pressed(vk_f11)) option_toggle("full_screen");
if (next_room == undefined && input_pressed(vk_escape, gp_start)) {
    chosen = (global.menu == "pause") ? "resume" : "pause";
} else if (global.menu != undefined) {
    var _rows = instance_number(obj_button);
    var _move = input_pressed(vk_down, gp_padd) - input_pressed(vk_up, gp_padu);
    global.menu_row = (global.menu_row + _move + _rows) mod _rows;
    with (obj_button) {
        if (row == global.menu_row && input_confirm()) other.chosen = action;
    }
}
if (chosen != undefined) menu_choose(chosen);
chosen = undefined;

darkness = clamp(darkness + (next_room == undefined ? -1 : 1) / 16, 0, 1);
if (darkness == 1 && next_room != undefined) {
    room_goto(next_room);
    next_room = undefined;
}

#event draw_end
if (global.menu != undefined) draw_shade(0.5);

#event draw_gui_end
if (darkness > 0) draw_shade(darkness);
