// A default is evaluated at each call that omits the argument or passes undefined.
function spawn(_kind = "slime", _hp = 10, _max = _hp * 2) { return $"{_kind} {_hp} {_max}"; }
show_debug_message(spawn());
show_debug_message(spawn("bat", 3));
show_debug_message(spawn(undefined, 0));
show_debug_message(spawn("bat", , 7));
global.serial = 0;
function next_serial() { return ++global.serial; }
function ticket(_id = next_serial()) { return _id; }
ticket();
ticket(99);
show_debug_message(ticket());
function collect(_into = []) { array_push(_into, 1); return array_length(_into); }
collect();
show_debug_message(collect());
function Crate(_size=16, _z=0) constructor { size = _size; z = _z; }
var _crate = new Crate(24);
show_debug_message($"{_crate.size} {_crate.z}");
