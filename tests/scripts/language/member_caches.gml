// One instruction meets structs of many shapes, statics that are shadowed later, and dictionaries.
function Base() constructor { static kind = "base"; }
function Child() : Base() constructor {}
function kind_of(_thing) { return _thing.kind; }
var _child = new Child(), _table = {};
_table[$ "made" + "up"] = 1;
_table[$ "ki" + "nd"] = "table";
var _things = [{ kind: "first" }, { size: 1, kind: "second" }, _child, _table];
repeat (2) show_debug_message(array_map(_things, kind_of));
Child.kind = "child";
show_debug_message(kind_of(_child));
_child.kind = "own";
show_debug_message($"{kind_of(_child)} {Child.kind} {Base.kind}");
struct_remove(_child, "kind");
show_debug_message(kind_of(_child));
struct_remove(static_get(Child), "kind");
show_debug_message(kind_of(_child));
