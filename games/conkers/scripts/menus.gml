// The menus are the UI layers in `ui/`. Hiding a layer deactivates its buttons.

// The name of the layer that is showing, if any.
global.menu = undefined;
global.menu_row = 0;

/// Shows one menu and pauses the game, or with `undefined` goes back to it.
function menu_show(_name) {
    layer_set_visible("pause", _name == "pause");
    layer_set_visible("options", _name == "options");
    global.menu = _name;
    global.menu_row = 0;
    physics_pause_enable(_name != undefined);
}

/// Whether the player's input is meant for the room.
function is_playing() {
    return global.menu == undefined && obj_game.next_room == undefined;
}

function menu_choose(_action) {
    play(snd_click);
    switch (_action) {
        case "resume": menu_show(undefined); break;
        case "restart": menu_show(undefined); fade_to(room); break;
        case "title": menu_show(undefined); fade_to(rm_title); break;
        case "quit": game_end(); break;
        case "pause":
        case "options": menu_show(_action); break;
        default: option_toggle(_action);
    }
}
