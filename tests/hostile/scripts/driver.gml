// Calls built-ins with bad arguments, one built-in a frame. The test that runs this game writes scripts/plan.gml, which
// defines SEED, CALLS, FIRST_CALL and subjects(), and starts it again after the call that it was on if it ends early.

global.call = FIRST_CALL;
global.is_drawing = false;
global.subjects = subjects();
global.state = 1;
global.made = {};
// Of the bad call that is running.
global.arguments = [];
global.argument_kinds = [];

function harmless() {
    return 1;
}

/// A whole number below `count`. The game's own generator is among the things under test.
function roll(count) {
    global.state = global.state * 48271 mod 2147483647;
    return global.state div 8 mod count;
}

function reseed(salt) {
    global.state = (SEED * 1000003 + salt * 7919) mod 2147483646 + 1;
    repeat (3) roll(1);
}

function pick(choices) {
    return choices[roll(array_length(choices))];
}

function take_turn() {
    var index = global.call div CALLS;
    if (index >= array_length(global.subjects)) {
        if (index >= array_length(global.subjects) + 2) {
            show_debug_message("@done");
            game_end();
        }
        global.call += CALLS;
        return;
    }
    var subject = global.subjects[index];
    show_debug_message($"@{global.call} {subject.name}, with sound arguments");
    reseed(index);
    if (roll(6) == 0) global.made = {};
    var kinds = sound_kinds(subject);
    do {
        reseed(global.call + 1000);
        var spoilt = spoilt_arguments(subject, kinds);
        show_debug_message($"@{global.call} {subject.name}({spoilt.text})");
        global.arguments = spoilt.values;
        global.argument_kinds = kinds;
        attempt(subject, spoilt.values);
        global.arguments = [];
        global.call++;
    } until (global.call mod CALLS == 0);
    // A debug build panics here if a built-in has stored a value that was freed.
    gc_collect();
    global.is_drawing = roll(3) == 0;
}

/// Gives the message of the error, if there is one.
function attempt(subject, values) {
    try {
        var result;
        with (thing("instance")) result = script_execute_ext(subject.run, values);
        if (is_struct(result) && roll(2) == 0) spoil_inside(result);
    } catch (error) {
        return is_struct(error) ? error.message : "";
    }
    return undefined;
}

/// Finds a kind of value for each parameter that gets past the checks, by its name or else by trying them all.
function sound_kinds(subject) {
    var count = array_length(subject.parameters), kinds = array_create(count), tried = array_create(count, 0);
    for (var i = 0; i < count; i++) kinds[i] = likely_kind(subject.name, subject.parameters[i], i);
    while (true) {
        var message = attempt(subject, array_map(kinds, thing));
        var at = is_string(message) ? string_pos(": argument ", message) : 0;
        if (at == 0) return is_string(message) && count > 0 ? lucky_kinds(subject, kinds) : kinds;
        var wrong = real(string_digits(string_copy(message, at + 11, 2))) - 1;
        if (wrong >= count || tried[wrong] == array_length(global.fallbacks)) return kinds;
        kinds[wrong] = global.fallbacks[tried[wrong]++];
    }
}

/// Changes one kind at a time, in search of a call that works.
function lucky_kinds(subject, kinds) {
    global.made = {};
    repeat (40) {
        var changed = variable_clone(kinds);
        changed[roll(array_length(kinds))] = pick(global.fallbacks);
        if (attempt(subject, array_map(changed, thing)) == undefined) return changed;
    }
    return kinds;
}

/// Sound arguments but for one, a few or all.
function spoilt_arguments(subject, kinds) {
    var count = array_length(kinds), values = array_create(count), labels = array_create(count);
    var first = roll(max(count, 1)), odds = pick([99, 99, 4, 2, 1]);
    for (var i = 0; i < count; i++) {
        var chosen = i == first || roll(odds) == 0 ? bad_value(kinds[i]) : [thing(kinds[i]), kinds[i]];
        values[i] = chosen[0];
        labels[i] = chosen[1];
    }
    if (count > subject.least && roll(4) == 0) {
        count = subject.least + roll(count - subject.least);
        array_resize(values, count);
        array_resize(labels, count);
    }
    return { values, text: string_join_ext(", ", labels) };
}
