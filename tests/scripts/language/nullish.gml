// ?? and ??= react to undefined and pointer_null only.
global.calls = 0;
function fallback() {
    global.calls += 1;
    return "spare";
}
var _none = undefined, _null = pointer_null, _zero = 0, _off = false, _blank = "";
show_debug_message(_none ?? "spare");
show_debug_message(_null ?? "spare");
show_debug_message(_zero ?? "spare");
show_debug_message(_off ?? "spare");
show_debug_message("<" + (_blank ?? "spare") + ">");
var _r = _zero ?? fallback();
_zero ??= fallback();
show_debug_message(global.calls);
_none ??= fallback();
show_debug_message($"{_none} {global.calls}");
var _options = { volume: 3 };
show_debug_message(_options[$ "pitch"] ?? (_options[$ "volume"] ?? 0));
