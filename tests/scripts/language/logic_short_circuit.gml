// && and || skip their right side and give a boolean, never an operand.
global.trail = "";
function probe(_tag, _value) {
    global.trail += _tag;
    return _value;
}
var _r = probe("a", false) && probe("b", true);
show_debug_message($"{_r} {global.trail}");
global.trail = "";
_r = probe("a", true) || probe("b", true);
show_debug_message($"{_r} {global.trail}");
global.trail = "";
_r = probe("a", false) or probe("b", true) and probe("c", false);
show_debug_message($"{_r} {global.trail}");
var _five = 5, _nine = 9, _zero = 0;
show_debug_message(_five && _nine);
show_debug_message(_zero || _nine);
show_debug_message((_five > 1) xor (_nine > 1));
show_debug_message((_five > 1) ^^ (_zero > 1));
var _target = undefined;
show_debug_message(_target != undefined && _target.hp > 0);
