// The parent of everything with a body. Its collision event is what makes them all collide with each other.

#event create
velocity = [0, 0];

#event step
velocity = [phy_speed_x, phy_speed_y];
if (y > room_height + 32) instance_destroy();

#event collision:obj_piece Knock, if this has changed its speed sharply
var _jolt = point_distance(velocity[0], velocity[1], phy_speed_x, phy_speed_y);
if (_jolt > 1) {
    play(snd_knock, min(_jolt / 4, 1));
    scatter(phy_collision_x[0], phy_collision_y[0], 2, #ecc078);
    velocity = [phy_speed_x, phy_speed_y];
}
