// Fall-through, a default in the middle, and continue inside a switch.
function route(_key) {
    var _path = "";
    switch (_key) {
        case 1: _path += "a";
        case 2: _path += "b"; break;
        default: _path += "d";
        case 3: _path += "c"; break;
        case -1:
        case ord("Z"): return "early";
    }
    return _path;
}
show_debug_message(route(1));
show_debug_message(route(2));
show_debug_message(route(3));
show_debug_message(route(50));
show_debug_message(route(-1) + " " + route(90));
var _seen = "", _words = ["go", "skip", "GO", "go"];
for (var _i = 0; _i < 4; _i++) {
    switch (_words[_i]) {
        case "skip": continue;
        case "go": _seen += "g"; break;
    }
    _seen += ".";
}
show_debug_message(_seen);
var _ticks = 0;
switch (_ticks++) { case 5: break; case 6: break; case 0: show_debug_message("matched"); break; }
show_debug_message(_ticks);
