// Own fields are per struct; statics are shared.
function Lamp(_watts) constructor {
    static built = 0;
    static registry = [];
    built += 1;
    array_push(registry, _watts);
    watts = _watts;
    var _scratch = 1;
    static dim = function(_by) { watts -= _by; return self; };
    report = function() { return watts; };
}
var _desk = new Lamp(40), _hall = new Lamp(60);
show_debug_message($"{_desk.built} {_hall.built} {Lamp.built}");
show_debug_message(_desk.registry);
show_debug_message(_hall.dim(5).dim(10).watts);
show_debug_message(_desk.watts);
var _report = _hall.report;
show_debug_message(_report());
show_debug_message(struct_exists(_desk, "_scratch"));
var _names = struct_get_names(_desk);
array_sort(_names, true);
show_debug_message(_names);
show_debug_message(instanceof(_desk) + " " + instanceof({ watts: 1 }));
var _maker = Lamp;
var _third = new _maker(5);
show_debug_message(_third.built);
