// The parent of the squares that islands are made of.

#event properties
parent_index = obj_ground;

#event other_room_start
// The sprite has a frame for each combination of neighbours that are at least as high.
var _up = height_of(instance_place(x, y - 16, obj_land));
var _right = height_of(instance_place(x + 16, y, obj_land));
var _down = height_of(instance_place(x, y + 16, obj_land));
var _left = height_of(instance_place(x - 16, y, obj_land));
image_index = (_up >= top) + 2 * (_right >= top) + 4 * (_down >= top) + 8 * (_left >= top);
image_speed = 0;

on_shore = min(_up, _right, _down, _left) == SEA_LEVEL;
