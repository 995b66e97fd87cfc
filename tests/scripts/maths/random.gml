// run: --seed 42
function rolls() { return [random(1), irandom(1000), choose("a", "b", "c"), array_shuffle([1, 2, 3, 4, 5])]; }
var _first = rolls();
show_debug_message([random_get_seed(), array_equals(_first, rolls())]);
show_debug_message(randomize());
show_debug_message(array_equals(_first, rolls()));

// Saved games keep seeds, so the sequence must never change.
random_set_seed(7);
show_debug_message(array_create_ext(5, function() { return irandom(99); }));

// Both ends are reached, in either order, and nothing beyond them.
var _seen = array_unique(array_create_ext(200, function() { return irandom_range(2, -2); }));
array_sort(_seen, true);
show_debug_message(_seen);
show_debug_message([irandom(0), random_range(3, 3), choose(), is_real(irandom_range(-infinity, infinity))]);
