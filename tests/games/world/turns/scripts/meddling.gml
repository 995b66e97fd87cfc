function rescale(_runner) {
    _runner.scale = 1.5;
    _runner.image_xscale = 1.5;
}

function expect_found(_runner) {
    if (!position_meeting(_runner.x, _runner.y, _runner)) throw $"runner {_runner.number} is not where it went";
}

/// Does one thing to a runner that has just had its turn, or to one whose turn is near.
function meddle(_number) {
    var _earlier = global.runners[_number - 2], _later = global.runners[_number + 2];
    if (!instance_exists(_earlier) || !instance_exists(_later)) return;
    switch (global.frame mod 8) {
        case 0: expect_found(_earlier); break;
        case 1: _later.x += 7; break;
        case 2: _earlier.x += 7; break;
        case 3: rescale(_later); break;
        case 4: _later.is_due = false; instance_destroy(_later); break;
        case 5: _later.is_due = false; instance_deactivate_object(_later); break;
        case 6: if (_earlier.xprevious != _earlier.start || _earlier.bbox_top != _earlier.y) throw "out of date"; break;
        // Only the last frames have a search of the whole object, as its index must hear of every move from then on.
        case 7: if (global.frame > 20 && instance_place(_earlier.x, _earlier.y, obj_runner) != _earlier) throw "lost"; break;
    }
}
