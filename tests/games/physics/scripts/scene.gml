/// Prints a label and some numbers, each rounded to a whole one.
function show(_label) {
    for (var _i = 1; _i < argument_count; _i++) _label += " " + string(round(argument[_i]) + 0);
    show_debug_message(_label);
}

function make(_object, _x, _y, _presets = {}) {
    return instance_create_depth(_x, _y, 0, _object, _presets);
}

function after(_frames, _action) {
    call_later(_frames, time_source_units_frames, _action);
}

function refuses(_action) {
    try {
        _action();
        show_debug_message("allowed");
    } catch (_error) {
        show_debug_message(_error.message);
    }
}

/// Binds a polygon or a chain in group 1. `_points` is x, y, x, y and so on.
function bind_points(_instance, _points, _is_chain = false, _density = 0) {
    var _fixture = physics_fixture_create();
    if (_is_chain) physics_fixture_set_chain_shape(_fixture, false);
    else physics_fixture_set_polygon_shape(_fixture);
    for (var _i = 0; _i < array_length(_points); _i += 2) physics_fixture_add_point(_fixture, _points[_i], _points[_i + 1]);
    physics_fixture_set_density(_fixture, _density);
    physics_fixture_set_collision_group(_fixture, 1);
    var _bound = physics_fixture_bind(_fixture, _instance);
    physics_fixture_delete(_fixture);
    return _bound;
}
