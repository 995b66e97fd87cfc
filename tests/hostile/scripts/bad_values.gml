// Wrong, extreme and freed values.

global.numbers = [
    NaN, NaN, infinity, infinity, -infinity, -infinity, 0, 0, -1, -1, -2, -3, -4, 0.5, -0.5, 0.0000001, power(10, -300), 2, 3, 7,
    255, 256, 1000, -1000, 65536, 1000000, 16777217, 2147483647, 2147483647, -2147483648, -2147483648, 4294967295, 4294967296,
    power(10, 18), power(10, 38), -power(10, 38), power(10, 308), -power(10, 308), 0x7FFFFFFFFFFFFFFF, 1 << 63,
];
global.texts = [
    "", "é日本😀", "\n\r\n\t", "{0}{9}{-1}{", "../a", "a/b/../../..", "*", "[[{\"a\":", "1e999", "-", "0x", "====",
    "ref instance -5", "2F010000FFFFFFFF", "5B020000FFFFFF7FFFFFFF7F", "file.txt", "picture.png", string_repeat("ab ", 7000),
];

/// A bad stand-in for a value of a kind, and how to describe it.
function bad_value(kind) {
    if ((kind == "text" || kind == "file") && roll(5) == 0) return [{ toString: sabotage }, "a hostile toString"];
    if (kind == "callback" && roll(3) == 0) return [sabotage, "a hostile callback"];
    var way = roll(10);
    if (way < 5 || (way < 8 && kind == "number")) {
        var number = pick(global.numbers);
        if (kind == "text" && way < 4) return bad_text();
        if (kind == "array" && way < 4) return [array_create(pick([1, 4, 16, 40]), number), $"an array of {number}"];
        return [number, string(number)];
    }
    if (way < 7) return [freed(kind), $"a freed {kind}"];
    if (way < 8 && is_struct(thing(kind))) return [spoil_inside(thing(kind)), $"a spoilt {kind}"];
    switch (roll(4)) {
        case 0: return bad_text();
        case 1:
            var other_kind = pick(struct_get_names(global.kinds));
            return [thing(other_kind), other_kind];
        default:
            var oddities = odd_values(), which = roll(array_length(oddities));
            return [oddities[which], $"odd_values()[{which}]"];
    }
}

function bad_text() {
    var which = roll(array_length(global.texts));
    return [global.texts[which], $"global.texts[{which}]"];
}

function odd_values() {
    var ring = [1], knot = { a: 1 };
    ring[1] = ring;
    knot.inner = knot;
    knot.tracks = [knot];
    return [
        undefined, true, pointer_null, pointer_invalid, [], {}, ring, knot, global, self, all, noone,
        [undefined, "a", NaN, [[]], knot], tower(), tree(), weak_ref_create({}), freed("instance"), instance_destroy,
        function() { throw "thrown"; }, function() { return NaN; }, function() { gc_collect(); instance_destroy(obj_thing); },
        { toString: function() { return self; } }, { toString: sabotage }, [{ toString: sabotage }, [1], { a: [2] }],
        { keyboard_string: { toString: sabotage }, name: [1] }, emptied_weak_reference(),
    ];
}

/// It has lost `ref`, so its first member is an ordinary one, which nothing else keeps alive.
function emptied_weak_reference() {
    var weak = weak_ref_create({});
    struct_remove(weak, "ref");
    gc_collect();
    weak.first = [string_repeat("kept", 200)];
    gc_collect();
    return weak;
}

/// Runs in the middle of a built-in. It empties the arguments, frees what they may be handles of, and collects.
function sabotage() {
    for (var i = 0; i < array_length(global.arguments); i++) {
        var value = global.arguments[i];
        if (is_array(value) && value != tower() && value != tree()) array_resize(value, 0);
        if (typeof(value) == "struct" && value != global && !struct_exists(value, "id")) {
            var names = struct_get_names(value);
            for (var j = 0; j < array_length(names); j++) struct_remove(value, names[j]);
        }
        try {
            var kind = global.argument_kinds[i], ways = global.kinds[$ kind];
            if (array_length(ways) > 1) {
                struct_remove(global.made, kind);
                script_execute(ways[1], value);
            }
        } catch (error) {}
    }
    gc_collect();
    return "ab";
}

/// Nested deeper than any native stack would allow.
function tower() {
    static top = array_reduce(array_create(10000), function(inner, _, index) { return index & 1 ? [inner] : { inner }; }, []);
    return top;
}

/// Small in memory, but with 2^40 leaves.
function tree() {
    static top = array_reduce(array_create(40), function(inner) { return [inner, inner]; }, string_repeat("x", 60000));
    return top;
}

/// Replaces something inside a struct. The engine reads some structs back, such as those of sequences and curves.
function spoil_inside(root) {
    var holder = root;
    repeat (6) {
        var keys = is_array(holder) ? array_create_ext(array_length(holder), real) : struct_get_names(holder);
        if (holder == global || array_length(keys) == 0) break;
        var key = pick(keys), inner = is_array(holder) ? holder[key] : holder[$ key];
        if ((is_array(inner) || is_struct(inner)) && roll(5) > 0) {
            holder = inner;
            continue;
        }
        var value = roll(4) > 0 ? pick(global.numbers) : pick([undefined, "a", [], {}, root, [root]]);
        try {
            if (is_array(holder)) holder[key] = value; else holder[$ key] = value;
        } catch (error) {}
        break;
    }
    return root;
}
