function Animal() constructor { static legs = 4; }
function Dog() : Animal() constructor {}
var _dog = new Dog(), _loaded = {};
show_debug_message([instanceof(_dog), instanceof(_loaded), instanceof(weak_ref_create(_dog)), instanceof(3)]);
static_set(_loaded, static_get(Dog));
show_debug_message([is_instanceof(_loaded, Animal), is_instanceof(new Animal(), Dog), is_instanceof(3, Dog), _loaded.legs]);

var _root = static_get(static_get(Animal));
show_debug_message([static_get(static_get(_dog)) == static_get(Animal), _root == static_get({}), static_get(_root)]);

function greet(_word = "hello") { return $"{_word} {name}"; }
name = "caller";
var _bound = method({ name: "owner" }, greet);
show_debug_message([method_call(_bound), script_execute(_bound, "bye"), script_execute_ext(greet, ["unused"], 1)]);
show_debug_message([method_get_self(_bound), method_get_index(_bound) == greet, script_get_name(_bound), script_exists(greet), script_exists(-1)]);
