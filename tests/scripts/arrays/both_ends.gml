// A long array keeps a gap at its front. After any edit it agrees with a copy that is rebuilt each time.
random_set_seed(1);
var array = [], model = [], wrong = 0, longest = 0;
for (var step = 0; step < 900; step++) {
    var length = array_length(model), index = choose(0, min(2, length), irandom(length), length), count = irandom(5);
    var before = [], added = [], after = [], is_growing = (step div 150) mod 3 != 2;
    if (random(1) < (is_growing ? 0.75 : 0.15)) {
        added = [$"text {step}", [step], step];
        array_insert(array, index, added[0], added[1], added[2]);
        count = 0;
    } else {
        array_delete(array, index, count);
    }
    array_copy(before, 0, model, 0, index);
    array_copy(after, 0, model, index + count, length);
    model = array_concat(before, added, after);
    wrong += !array_equals(array, model);
    longest = max(longest, length);
}
show_debug_message($"{wrong} wrong, {longest > 300}");

// As a queue, it goes round its buffer many times.
var queue = [];
for (var i = 0; i < 2000; i++) {
    array_push(queue, i);
    if (i >= 100) wrong += array_shift(queue) != i - 100;
}
show_debug_message($"{wrong} wrong, {queue[0]} to {array_last(queue)}");
