function Point() constructor { x = 1; static origin = 0; }
var _point = new Point();
struct_set(_point, "label", undefined);
show_debug_message([struct_get_names(_point), struct_names_count(_point), struct_exists(_point, "label"), struct_exists(_point, "origin")]);

var _hash = variable_get_hash("y");
struct_set_from_hash(_point, _hash, 5);
show_debug_message([_point.y, struct_get_from_hash(_point, _hash), struct_exists_from_hash(_point, _hash)]);

// A member that an earlier callback removed is not visited.
struct_foreach(_point, method(_point, function(_name, _value) {
    struct_remove(self, "label");
    show_debug_message([_name, _value]);
}));

show_debug_message([variable_instance_exists(noone, "x"), variable_instance_get(noone, "x"), variable_instance_names_count(noone)]);
try { struct_get(undefined, "x"); } catch (_error) { show_debug_message(_error.message); }

variable_global_set("lives left", 3);
var _constructor = variable_global_get("Point");
show_debug_message([global[$ "lives left"], variable_global_exists("missing"), instanceof(new _constructor())]);
