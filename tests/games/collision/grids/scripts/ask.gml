function place_on_grid(_object) {
    return instance_create_depth(24 * irandom(8), 24 * irandom(8) - 24, 0, _object);
}

function some(_object) {
    return instance_find(_object, irandom(instance_number(_object) - 1));
}

/// Often on the centre or the edge of a pixel, or very near to one.
function some_coordinate() {
    return irandom_range(-60, 440) / 2 + choose(0, 0, 0.00002, -0.00002, random(1));
}

/// Asks about several places in a row, since any other built-in might end the loans. Then checks the answers slowly.
function ask() {
    var _places = [], _answers = [], _map = global.map;
    repeat (3) array_push(_places, [some_coordinate(), some_coordinate()]);
    for (var _i = 0; _i < 3; _i++) {
        var _x = _places[_i][0], _y = _places[_i][1];
        _answers[_i] = [
            place_meeting(_x, _y, obj_wall), place_empty(_x, _y, obj_wall), instance_place(_x, _y, obj_wall),
            place_meeting(_x, _y, _map), instance_place(_x, _y, [obj_crate, _map, obj_wall]),
            place_meeting(_x, _y, [obj_wall, obj_crate]), tilemap_get_at_pixel(_map, _x, _y), tilemap_get(_map, _x / 16, _y / 16),
            bbox_left, bbox_top, bbox_right, bbox_bottom,
        ];
    }
    for (var _i = 0; _i < 3; _i++) {
        var _wanted = answer_slowly(_places[_i][0], _places[_i][1]);
        if (!array_equals(_answers[_i], _wanted)) throw $"at {_places[_i]} it finds {_answers[_i]}, not {_wanted}";
        global.hits += _wanted[0];
        global.questions++;
    }
    // This leaves the loans for the next instance.
    place_meeting(0, 0, [obj_wall, obj_crate, _map]);
}

/// The list functions, and built-ins that are called by value, read no loans.
function answer_slowly(_x, _y) {
    var _wall = oldest(_x, _y, obj_wall), _crate = oldest(_x, _y, obj_crate), _tile = oldest(_x, _y, global.map);
    return [
        _wall != noone, _wall == noone, _wall, _tile != noone, _crate != noone ? _crate : (_tile != noone ? _tile : _wall),
        _wall != noone || _crate != noone,
        script_execute(tilemap_get_at_pixel, global.map, _x, _y), script_execute(tilemap_get, global.map, _x / 16, _y / 16),
        self[$ "bbox_left"], self[$ "bbox_top"], self[$ "bbox_right"], self[$ "bbox_bottom"],
    ];
}

function oldest(_x, _y, _target) {
    static list = ds_list_create();
    ds_list_clear(list);
    return instance_place_list(_x, _y, _target, list, false) > 0 ? list[| 0] : noone;
}
