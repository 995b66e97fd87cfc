// finally runs after success, after a catch, and while an exception passes through.
var _log = "";
try { _log += "t"; } catch (_e) { _log += "c"; } finally { _log += "f"; }
show_debug_message(_log);
_log = "";
try { _log += "t"; throw 1; } catch (_e) { _log += "c"; } finally { _log += "f"; }
show_debug_message(_log);
function explode() { throw "boom"; }
_log = "";
try {
    try { explode(); _log += "x"; } finally { _log += "1"; }
    _log += "y";
} catch (_e) { _log += "2"; } finally { _log += "3"; }
show_debug_message(_log);
global.closed = 0;
function guarded() {
    try { return "value"; } finally { global.closed += 1; }
}
show_debug_message(guarded());
show_debug_message(global.closed);
