// A local has no value until it is given one on the path that was taken, whatever an earlier call left in its place.
function maybe(_give) {
    if (_give) var _kept = [1, 2];
    return _kept;
}
function grown() {
    var _list;
    _list[0] = "new";
    return _list;
}
show_debug_message(maybe(true));
try { maybe(false); } catch (_e) { show_debug_message(_e.message); }
maybe(true);
show_debug_message(grown());
