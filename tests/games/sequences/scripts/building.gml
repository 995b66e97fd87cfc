// Short ways to build a sequence from its structs.

/// A keyframe with one channel for each struct of members.
function key(type, frame, length, members) {
    var keyframe = sequence_keyframe_new(type);
    keyframe.frame = frame;
    keyframe.length = length;
    for (var i = 0; i < array_length(members); i++) {
        var data = sequence_keyframedata_new(type), names = struct_get_names(members[i]);
        data.channel = i;
        for (var n = 0; n < array_length(names); n++) data[$ names[n]] = members[i][$ names[n]];
        array_push(keyframe.channels, data);
    }
    return keyframe;
}

function track(type, name, keyframes, tracks = []) {
    var made = sequence_track_new(type);
    made.name = name;
    made.interpolation = seqinterpolation_lerp;
    made.keyframes = keyframes;
    made.tracks = tracks;
    return made;
}

/// A parameter track, from rows of a frame and its values.
function glide(name, rows) {
    return track(seqtracktype_real, name, array_map(rows, function(row) {
        return key(seqtracktype_real, row[0], 1, array_map(row, function(value) { return { value }; }, 1));
    }));
}

function tint(red, green, blue) {
    return track(seqtracktype_colour, "blend_multiply", [key(seqtracktype_colour, 0, 1, [{ colour: [1, red, green, blue] }])]);
}

function box(parameters) {
    return track(seqtracktype_graphic, "box", [key(seqtracktype_graphic, 0, 100, [{ spriteIndex: spr_box }])], parameters);
}

function sequence_of(length, tracks) {
    var made = sequence_create();
    made.length = length;
    made.tracks = tracks;
    return made;
}
