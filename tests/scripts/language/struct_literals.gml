// Values in a literal are evaluated in the enclosing scope.
function outcome(_action) {
    var _result = "ok";
    try { _action(); } catch (_e) { _result = "error"; }
    return _result;
}
size = 1;
var _tint = "red";
var _s = { size: 50, doubled: size * 2, via_self: self.size, _tint, "two words": 3, x: 8, };
show_debug_message($"{_s.size} {_s.doubled} {_s.via_self}");
show_debug_message(_s._tint);
show_debug_message(_s[$ "two words"]);
show_debug_message(_s.x);
show_debug_message(_s[$ "absent"]);
show_debug_message(outcome(function() { var _t = { here: 1 }; return _t.absent; }));
var _alias = _s;
_alias.added = { deep: 4 };
_s.added.deep *= 3;
show_debug_message(_alias.added.deep);
// A bare self is the exception: it means the new struct.
var _loop = { size: 77, me: self };
show_debug_message(_loop.me.size);
delete _alias;
show_debug_message($"{is_undefined(_alias)} {_s.size}");
