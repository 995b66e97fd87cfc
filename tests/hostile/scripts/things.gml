// A live value of each kind, and a freed one.

/// Each kind has a function that makes one, and perhaps one that frees it.
global.kinds = {
    number: [function() { return 1; }],
    zero: [function() { return 0; }],
    rate: [function() { return 8000; }],
    text: [function() { return "ab cd"; }],
    array: [function() { return [3, 1, 2]; }],
    texts: [function() { return ["a", "b"]; }],
    matrix: [matrix_build_identity],
    struct: [function() { return { a: 1, b: [2] }; }],
    callback: [function() { return method(undefined, harmless); }],
    instance: [function() { return instance_create_depth(8, 8, 0, obj_thing); }, instance_destroy],
    object: [function() { return obj_child; }],
    room: [function() { return rm_second; }],
    tileset: [function() { return ts_flat; }],
    shader: [function() { return sh_tint; }],
    uniform: [function() { shader_set(sh_tint); return shader_get_uniform(sh_tint, "tint"); }],
    sprite: [function() { return sprite_duplicate(pick([spr_box, spr_precise])); }, sprite_delete],
    texture: [function() { return sprite_get_texture(spr_box, 0); }],
    font: [function() { return font_add_sprite_ext(spr_precise, "ab", true, 1); }, font_delete],
    surface: [function() { return surface_create(8, 8); }, surface_free],
    camera: [function() { return view_camera[0]; }, camera_destroy],
    path: [function() { return path_duplicate(pth_loop); }, path_delete],
    timeline: [function() { var made = timeline_add(); timeline_moment_add_script(made, 1, harmless); return made; }, timeline_delete],
    curve: [function() { return animcurve_get(ac_rise); }],
    channel: [function() { return animcurve_get_channel(ac_rise, 0); }],
    sequence: [function() { return sequence_get(seq_intro); }],
    sound: [function() { return pick([snd_beep, audio_play_sound(snd_beep, 1, true)]); }, audio_stop_sound],
    audio_emitter: [audio_emitter_create, audio_emitter_free],
    sync_group: [function() { return audio_create_sync_group(true); }, audio_destroy_sync_group],
    bus: [audio_bus_create],
    list: [function() { var made = ds_list_create(); ds_list_add(made, 2, "a", made); ds_list_mark_as_list(made, 2); return made; }, ds_list_destroy],
    map: [function() { var made = ds_map_create(); made[? 1] = 2; ds_map_add_map(made, "ab cd", made); return made; }, ds_map_destroy],
    grid: [function() { return ds_grid_create(4, 3); }, ds_grid_destroy],
    stack: [function() { var made = ds_stack_create(); ds_stack_push(made, 1, 2); return made; }, ds_stack_destroy],
    queue: [function() { var made = ds_queue_create(); ds_queue_enqueue(made, 1, 2); return made; }, ds_queue_destroy],
    priority: [function() { var made = ds_priority_create(); ds_priority_add(made, 1, 2); return made; }, ds_priority_destroy],
    mp_grid: [function() { return mp_grid_create(0, 0, 4, 3, 8, 8); }, mp_grid_destroy],
    buffer: [function() { return buffer_create(pick([0, 7, 512, 512]), roll(4), pick([1, 1, 4])); }, buffer_delete],
    vertex_format: [function() { vertex_format_begin(); vertex_format_add_position(); var made = vertex_format_end(); vertex_format_begin(); return made; }, vertex_format_delete],
    vertex_buffer: [make_vertex_buffer, vertex_delete_buffer],
    time_source: [function() { var made = time_source_create(time_source_game, 1, time_source_units_frames, harmless, [], 9); time_source_start(made); return made; }, time_source_destroy],
    layer: [function() { return layer_create(5); }, layer_destroy],
    layer_background: [function() { return layer_background_create(thing("layer"), spr_box); }, layer_background_destroy],
    layer_sprite: [function() { return layer_sprite_create(thing("layer"), 0, 0, spr_box); }, layer_sprite_destroy],
    layer_text: [function() { return layer_text_create(thing("layer"), 0, 0, fnt_plain, "ab ab"); }, layer_text_destroy],
    layer_sequence: [function() { return layer_sequence_create(thing("layer"), 0, 0, seq_intro); }, layer_sequence_destroy],
    tilemap: [function() { var made = layer_tilemap_create(thing("layer"), 0, 0, ts_flat, 4, 4); tilemap_clear(made, 1); return made; }, layer_tilemap_destroy],
    sequence_instance: [function() { return layer_sequence_get_instance(thing("layer_sequence")); }],
    zip: [zip_create],
    fx: [function() { return fx_create("_filter_tintfilter"); }],
    part_system: [function() { return part_system_create(ps_puff); }, part_system_destroy],
    part_type: [function() { var made = part_type_create(); part_particles_create(thing("part_system"), 4, 4, made, 2); return made; }, part_type_destroy],
    part_emitter: [function() { var made = part_emitter_create(thing("part_system")); part_emitter_stream(thing("part_system"), made, thing("part_type"), 1); return made; }],
    file: [function() { return pick(["file.txt", "picture.png"]); }],
    file_text: [function() { return pick([file_text_open_read, file_text_open_append])("file.txt"); }, file_text_close],
    file_bin: [function() { return file_bin_open("file.txt", 2); }, file_bin_close],
    ini: [function() { ini_open("file.ini"); return "a"; }],
};

/// What is tried, in order, for a parameter that refuses the likely kind.
global.fallbacks = ["number", "zero", "text", "array", "texts", "matrix", "struct", "callback", "buffer", "vertex_buffer",
    "vertex_format", "sprite", "surface", "instance", "object", "list", "map", "grid", "layer", "texture", "sound", "channel", "rate"];

/// The kinds that go by other names, as parameters or at the start of a function's name.
global.synonyms = {
    string: "text", name: "text", "function": "callback", script: "callback", predicate: "callback", target: "object",
    ds_list: "list", ds_map: "map", ds_grid: "grid", ds_stack: "stack", ds_queue: "queue", ds_priority: "priority",
    vertex: "vertex_buffer", system: "part_system", filename: "file", animcurve: "curve", audio_sync: "sync_group",
};

function make_vertex_buffer() {
    var made = vertex_create_buffer();
    vertex_begin(made, thing("vertex_format"));
    repeat (3) vertex_position(made, roll(9), roll(9));
    if (roll(2) == 0) vertex_end(made);
    return made;
}

function make(kind) {
    try {
        return script_execute(global.kinds[$ kind][0]);
    } catch (error) {
        // An earlier call has spoilt something that this is made from.
        return undefined;
    }
}

/// The same one for several turns, so that bad calls build on each other.
function thing(kind) {
    if (!struct_exists(global.made, kind) || (kind == "instance" && !instance_exists(global.made.instance))) {
        var made = make(kind);
        global.made[$ kind] = made;
    }
    return global.made[$ kind];
}

function freed(kind) {
    var made = make(kind), ways = global.kinds[$ kind];
    try {
        if (array_length(ways) > 1) script_execute(ways[1], made);
    } catch (error) {}
    return made;
}

function kind_named(name) {
    return struct_exists(global.kinds, name) ? name : global.synonyms[$ name];
}

function likely_kind(builtin, parameter, position) {
    var words = string_split(builtin, "_"), is_particle = words[0] == "part";
    if (is_particle && parameter == "system") return "part_system";
    if (is_particle && (parameter == "type" || parameter == "kind")) return "part_type";
    if (parameter == "source" && string_pos("from_vertex", builtin)) return "vertex_buffer";
    if (parameter == "emitter") return is_particle ? "part_emitter" : "audio_emitter";
    if (parameter == "path" && words[0] != "path" && words[0] != "mp" && words[0] != "draw") return "file";
    var topic = kind_named(string_join_ext("_", words, 0, 2)) ?? kind_named(words[0]), own = kind_named(parameter);
    var is_vague = array_contains(["id", "element", "source", "destination", "file", "grid", "queue", "buffer", "section"], parameter);
    if (topic != undefined && (is_vague || (position == 0 && own == undefined)) && !string_pos("create", builtin)) return topic;
    return own ?? "number";
}

var file = file_text_open_write("file.txt");
file_text_write_string(file, "12 ab,cd\n[a]\nb=1\n");
file_text_close(file);
sprite_save(spr_precise, 0, "picture.png");
