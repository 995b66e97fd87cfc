// Drifts to and fro, and carries the player with it.

#event properties
sprite_index = spr_raft;
parent_index = obj_ground;
top = 4;
travel_x:real = 0;
travel_y:real = 0;

#event create
angle = 0;

#event step_begin
angle += 1;
var _along = (1 - dcos(angle)) / 2;
var _dx = xstart + round(travel_x * _along) - x;
var _dy = ystart + round(travel_y * _along) - y;
x += _dx;
y += _dy;
depth = -bbox_top;

with (obj_player) {
    if (ground == other.id) {
        try_step(_dx, 0);
        try_step(0, _dy);
    }
}
