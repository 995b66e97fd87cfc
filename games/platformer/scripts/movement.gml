// Moving among walls and ledges. Going one whole pixel at a time, nothing ever ends up inside a wall.

/// Whether the calling instance would have something to stand on at _x.
function has_footing(_x) {
    if (place_meeting(_x, y + 1, obj_wall)) return true;

    // A ledge holds only what is wholly above it, so you can jump through from below.
    var _ledge = instance_place(_x, y + 1, obj_ledge);
    return _ledge != noone && bbox_bottom <= _ledge.bbox_top;
}

/// Moves by hsp and vsp, and stops at whatever is in the way. Fractions of a pixel are saved for the next step.
function move_by_pixels() {
    x_fraction += hsp;
    y_fraction += vsp;
    var _dx = round(x_fraction);
    var _dy = round(y_fraction);
    x_fraction -= _dx;
    y_fraction -= _dy;

    repeat (abs(_dx)) {
        if (place_meeting(x + sign(_dx), y, obj_wall)) {
            hsp = 0;
            break;
        }
        x += sign(_dx);
    }

    repeat (abs(_dy)) {
        var _blocked = (_dy > 0) ? has_footing(x) : place_meeting(x, y - 1, obj_wall);
        if (_blocked) {
            vsp = 0;
            break;
        }
        y += sign(_dy);
    }
}
