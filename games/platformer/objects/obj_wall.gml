#event properties
sprite_index = spr_wall;

#event other_room_start
// The sprite has a frame for each combination of neighbours. The room's edges count as more wall.
var _up = place_meeting(x, y - 1, obj_wall);
var _right = place_meeting(x + 1, y, obj_wall) || bbox_right >= room_width;
var _down = place_meeting(x, y + 1, obj_wall) || bbox_bottom >= room_height;
var _left = place_meeting(x - 1, y, obj_wall) || bbox_left <= 0;
image_index = _up + 2 * _right + 4 * _down + 8 * _left;
image_speed = 0;
