var _nothing = function() {};
var _parent = time_source_create(time_source_game, 2.9, time_source_units_frames, _nothing, [], 3);
var _child = time_source_create(_parent, 0.5, time_source_units_seconds, _nothing, [], -1);
show_debug_message([time_source_get_period(_parent), time_source_get_reps_remaining(_parent), time_source_get_reps_remaining(_child)]);

var _changes = [time_source_stop, time_source_start, time_source_pause, time_source_resume, time_source_stop, time_source_reset];
var _states = [];
for (var _i = 0; _i < array_length(_changes); _i++) {
    _changes[_i](_parent);
    array_push(_states, time_source_get_state(_child));
}
show_debug_message(_states);

time_source_destroy(_parent);
show_debug_message([time_source_exists(_parent), time_source_get_parent(_child) == _parent]);
time_source_destroy(time_source_game, true);
show_debug_message([time_source_exists(_child), time_source_get_state(_child), time_source_get_children(time_source_game)]);
show_debug_message(time_source_exists(call_later(1, time_source_units_frames, _nothing)));
