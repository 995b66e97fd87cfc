show_debug_message([point_direction(0, 0, 0, 0), point_direction(0, 0, 1, -1), point_direction(0, 0, -1, 0), point_direction(0, 0, 0, 3)]);
show_debug_message([lengthdir_x(5, 90), lengthdir_y(5, 90), lengthdir_x(2, 30), lengthdir_x(infinity, 0)]);
show_debug_message([angle_difference(10, 350), angle_difference(90, 270), angle_difference(-725, 0)]);
show_debug_message([darcsin(1.000001), darccos(-1), darctan(1), darctan2(-1, 0), dsin(90), cos(pi), radtodeg(degtorad(90))]);
try { arccos(2); } catch (_error) { show_debug_message(_error.message); }
show_debug_message([point_distance(1, 1, 4, 5), point_distance_3d(0, 0, 0, 2, 3, 6), dot_product_3d(1, 2, 3, 4, 5, 6)]);
show_debug_message([dot_product_normalised(3, 0, -8, 0), dot_product_normalized(0, 0, 1, 1)]);
