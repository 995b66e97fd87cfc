// no stress
// Values that move between containers while the collector is part of the way through them stay alive.
var _boxes = [], _by_name = {};
for (var _i = 0; _i < 20000; _i++) array_push(_boxes, { n: _i, text: "box " + string(_i) });
for (var _i = 0; _i < 6000; _i++) _by_name[$ "key " + string(_i)] = [_i];
repeat (8) for (var _i = 0; _i < 6000; _i++) {
    var _name = "key " + string(_i), _held = _by_name[$ _name];
    struct_remove(_by_name, _name);
    _by_name[$ _name] = [_held[0]];
    var _far = _boxes[19999 - _i];
    _boxes[19999 - _i] = _boxes[_i];
    _boxes[_i] = _far;
    if (_i mod 500 == 0) array_push(_boxes, array_shift(_boxes));
    var _garbage = array_create(40, _name);
}
var _sum = 0, _whole = 0;
for (var _i = 0; _i < 20000; _i++) {
    _sum += _boxes[_i].n;
    _whole += _boxes[_i].text == "box " + string(_boxes[_i].n);
}
for (var _i = 0; _i < 6000; _i++) _whole += _by_name[$ "key " + string(_i)][0] == _i;
show_debug_message($"{_sum} {_whole}");
