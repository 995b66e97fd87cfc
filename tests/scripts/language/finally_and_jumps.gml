// break, continue and return pass through every finally on their way, and leave any with behind.
label = "top";
function search() {
    var _log = "";
    for (var _i = 0; _i < 4; _i++) {
        try {
            try {
                if (_i == 0) continue;
                if (_i == 2) break;
                _log += "b";
            } finally { _log += "1"; }
        } finally { _log += "2"; }
    }
    return _log;
}
show_debug_message(search());
function inside() {
    try { with ({ label: "inner" }) return label; } finally { show_debug_message(label); }
}
show_debug_message(inside());
try { with ({ label: "inner" }) throw label; } catch (_e) { show_debug_message($"{_e} {label}"); }
try {
    try { throw "first"; } catch (_e) { throw "second"; } finally { show_debug_message("cleaned"); }
} catch (_e) { show_debug_message(_e); }
function Early() constructor {
    size = 1;
    with ({ size: 2 }) return;
}
show_debug_message(new Early().size);
