#macro GROUP 10
#macro LAST_FRAME 20

// Each drifter has a model, from which its meetings are worked out with no collision function.
function add_drifter(_x, _y) {
    var _id = instance_create_depth(_x, _y, 0, obj_drifter);
    array_push(global.drifters, { instance: _id, left: _x, top: _y, size: 10, is_there: true, born: global.frame });
}

function put(_drifter, _x, _y) {
    if (!_drifter.is_there) return;
    _drifter.left = _x;
    _drifter.top = _y;
    _drifter.instance.x = _x;
    _drifter.instance.y = _y;
}

function resize(_drifter, _scale) {
    if (!_drifter.is_there) return;
    _drifter.size = 10 * _scale;
    _drifter.instance.image_xscale = _scale;
    _drifter.instance.image_yscale = _scale;
}

function scatter() {
    array_foreach(global.drifters, function(_drifter) { put(_drifter, irandom(290), irandom(290)); });
}

/// Changes what the seekers after this one will meet.
function meddle(_number) {
    repeat (3) {
        var _index = irandom(array_length(global.drifters) - 1), _drifter = global.drifters[_index];
        var _seeker = global.seekers[_number + irandom_range(1, GROUP - 1)];
        switch (irandom(5)) {
            case 0: put(_drifter, _seeker.x + 3, _seeker.y - 3); break;
            case 1: resize(_drifter, choose(1, 2, 3)); break;
            case 2: add_drifter(_seeker.x, _seeker.y); break;
            case 3: _seeker.x = _drifter.left; _seeker.y = _drifter.top; break;
            case 4:
                if (!_drifter.is_there) break;
                instance_destroy(_drifter.instance);
                array_delete(global.drifters, _index, 1);
                break;
            case 5:
                _drifter.is_there = !_drifter.is_there;
                if (_drifter.is_there) instance_activate_object(_drifter.instance);
                else instance_deactivate_object(_drifter.instance);
                break;
        }
    }
    if (global.frame == LAST_FRAME - 2 && _number == 2 * GROUP) upheaval();
}

function expect_meetings(_number) {
    for (var _i = _number + 1; _i < _number + GROUP; _i++) {
        var _x = global.seekers[_i].x, _y = global.seekers[_i].y;
        for (var _k = 0; _k < array_length(global.drifters); _k++) with (global.drifters[_k]) {
            var _overlaps = left < _x + 10 && _x < left + size && top < _y + 10 && _y < top + size;
            if (_overlaps && is_there && born < global.frame) array_push(global.expected, [_i, instance]);
        }
    }
}
