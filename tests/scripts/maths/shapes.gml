show_debug_message([point_in_rectangle(4, 4, 0, 0, 4, 4), point_in_rectangle(2, 2, 4, 4, 0, 0), point_in_circle(3, 4, 0, 0, 5)]);
show_debug_message([point_in_triangle(5, 5, 0, 0, 0, 10, 10, 0), point_in_triangle(6, 6, 0, 0, 10, 0, 0, 10)]);
// Inside, crossing with no corner in the other, and apart.
show_debug_message([rectangle_in_rectangle(3, 3, 1, 1, 0, 0, 4, 4), rectangle_in_rectangle(-9, 1, 9, 2, 0, 0, 4, 4), rectangle_in_rectangle(5, 0, 6, 1, 0, 0, 4, 4)]);
show_debug_message([rectangle_in_circle(-1, -1, 1, 1, 0, 0, 2), rectangle_in_circle(-9, 1, 9, 3, 0, 0, 2), rectangle_in_circle(1.5, 1.5, 3, 3, 0, 0, 2)]);
show_debug_message([rectangle_in_triangle(1, 1, 2, 2, 0, 0, 9, 0, 0, 9), rectangle_in_triangle(-9, 1, 20, 2, 0, 0, 9, 0, 0, 9), rectangle_in_triangle(6, 6, 8, 8, 0, 0, 9, 0, 0, 9)]);
