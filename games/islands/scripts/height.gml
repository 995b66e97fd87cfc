// The third dimension. x and y are a place on the map, as seen from straight above, and masks are footprints.
// z is the height above the sea, and only drawing mixes the two: a thing appears at (x, y - z).

#macro SEA_LEVEL 0
#macro STEP_HEIGHT 4 // The most that can be climbed without jumping.

/// Returns the highest obj_ground under the calling instance if it were at (_x, _y), or noone.
function ground_at(_x, _y) {
    static _found = ds_list_create();
    ds_list_clear(_found);

    var _highest = noone;
    var _count = instance_place_list(_x, _y, obj_ground, _found, false);
    for (var _i = 0; _i < _count; _i++) {
        var _ground = _found[| _i];
        if (_ground.top > height_of(_highest)) _highest = _ground;
    }
    return _highest;
}

function height_of(_ground) {
    return (_ground == noone) ? SEA_LEVEL : _ground.top;
}

/// Moves the calling instance unless something too high is in the way.
function try_step(_dx, _dy) {
    if (height_of(ground_at(x + _dx, y + _dy)) <= z + STEP_HEIGHT) {
        x += _dx;
        y += _dy;
    }
}
