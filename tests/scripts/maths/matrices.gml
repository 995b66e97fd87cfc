function rounded(_numbers) { return array_map(_numbers, round); }
var _place = matrix_build(10, 20, 0, 0, 0, 90, 2, 3, 1);
show_debug_message(rounded(matrix_transform_vertex(_place, 1, 0, 0)));
show_debug_message(rounded(matrix_transform_vertex(_place, 0, 1, 0, 0)));
show_debug_message(array_equals(matrix_multiply(_place, matrix_inverse(_place)), matrix_build_identity()));
show_debug_message(matrix_inverse(array_create(16)));

// The first matrix applies first, and a result can go into an array that exists.
var _both = [];
matrix_multiply(matrix_build(1, 0, 0, 0, 0, 0, 1, 1, 1), matrix_build(0, 0, 0, 0, 0, 0, 5, 5, 5), _both);
show_debug_message(matrix_transform_vertex(_both, 0, 0, 0));

show_debug_message(matrix_transform_vertex(matrix_build_lookat(5, 6, -10, 5, 6, 0, 0, 1, 0), 7, 7, 0));
show_debug_message(matrix_transform_vertex(matrix_build_projection_ortho(8, 4, 1, 5), 4, -2, 5));
show_debug_message(array_equals(matrix_build_projection_perspective(4, 2, 1, 9), matrix_build_projection_perspective_fov(90, 2, 1, 9)));
try { matrix_inverse([1]); } catch (_error) { show_debug_message(_error.message); }
