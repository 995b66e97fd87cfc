//! Passing a limit is a quick error with a place, after which the engine can still be used.

use std::time::{Duration, Instant};

use gimlet::{Engine, ErrorKind, Game, Limits};
use libtest_mimic::{Failed, Trial};

use crate::repository;

const TIME: Duration = Duration::from_millis(100);
/// Unchecked, each slow script would take many minutes. This leaves room for a busy computer.
const QUICK: Duration = Duration::from_secs(30);

/// A name, what to do in advance, and a statement that is then repeated.
const HOARDS: &[(&str, &str, &str)] = &[
    ("strings", "var kept = [];", "array_push(kept, string_repeat(\"a\", 1000));"),
    ("member_names", "", "variable_get_hash(string(global.count++));"),
    ("members", "", "variable_instance_set(instance_create_depth(0, 0, 0, obj_child), string(global.count++), 1);"),
    ("lists", "", "ds_list_create();"),
    ("priority_queues", "", "{ var queue = ds_priority_create(); repeat (1000) ds_priority_add(queue, 1, 1); }"),
    ("buffers", "", "buffer_create(100000, buffer_fixed, 1);"),
    ("surfaces", "", "surface_create(64, 64);"),
    ("sprites", "", "sprite_duplicate(spr_precise);"),
    ("fonts", "", "font_add_sprite_ext(spr_precise, \"ab\", true, 1);"),
    ("vertex_buffers", "", "vertex_create_buffer();"),
    (
        "sounds",
        "var buffer = buffer_create(9000, 0, 1);",
        "audio_create_buffer_sound(buffer, buffer_u8, 8000, 0, 9000, 0);",
    ),
    ("instances", "", "instance_create_depth(0, 0, 0, obj_child);"),
    ("tile_maps", "", "layer_tilemap_create(\"Tiles\", 0, 0, ts_flat, 100, 100);"),
    ("layer_text", "var text = string_repeat(\"a\", 9000);", "layer_text_create(\"Tiles\", 0, 0, fnt_plain, text);"),
    ("rooms", "", "room_duplicate(rm_first);"),
    ("paths", "", "path_duplicate(pth_loop);"),
    ("planning_grids", "", "mp_grid_create(0, 0, 300, 300, 1, 1);"),
    ("particle_systems", "", "part_system_create();"),
    ("particle_types", "", "part_type_create();"),
    ("timelines", "", "timeline_add();"),
    ("sequences", "", "sequence_create();"),
    ("time_sources", "", "call_later(9, time_source_units_frames, harmless);"),
];

const LONG_STRINGS: &str =
    "var a = string_repeat(\"a\", 9000000), b = a + \"b\", c = string_copy(a, 1, 9000000) + \"c\";";

/// These run after [`LONG_STRINGS`].
const SLOW: &[(&str, &str)] = &[
    ("catch", "while (true) try { while (true) {} } catch (error) {}"),
    ("finally", "try { while (true) {} } finally { while (true) {} }"),
    ("handler", "exception_unhandled_handler(function() { while (true) {} }); while (true) {}"),
    ("callback", "array_sort([1, 2], function() { while (true) try { string(1); } catch (error) {} });"),
    (
        "to_string",
        "while (true) try { json_stringify(string({ toString: function() { while (true) {} } })); } catch (e) {}",
    ),
    ("dialogs", "while (true) show_question(\"again?\");"),
    ("slow_builtins", "while (true) sha1_string_utf8(a);"),
    ("comparisons", "while (b != c) {}"),
    ("string_count", "string_count(string_copy(a, 1, 4000000), a);"),
    ("string_split_ext", "string_split_ext(a, array_create(100000, \"b\"));"),
    ("string_trim", "var parts = array_create(100000, \"b\"); array_push(parts, \"a\"); string_trim(a, parts);"),
    ("array_contains", "array_contains(array_create(1000000, b), c);"),
    ("array_contains_ext", "array_contains_ext(array_create(1000000, 1), array_create(1000000, 2));"),
    ("array_unique", "array_unique(array_create(1000000, b));"),
    ("array_sort", "array_sort(array_concat(array_create(300000, b), array_create(300000, c), [b]), true);"),
    (
        "array_equals",
        "var d = string_copy(a, 1, 8999999) + \"a\"; array_equals(array_create(900000, a), array_create(900000, d));",
    ),
    (
        "ds_grid_value_exists",
        "var grid = ds_grid_create(999, 999); ds_grid_clear(grid, b); ds_grid_value_exists(grid, 0, 0, 998, 998, c);",
    ),
    ("json_stringify", "var tree = []; repeat (60) tree = [tree, tree]; json_stringify(tree);"),
];

/// Each of these is one call, among thousands of huge instances with precise masks.
const SLOW_IN_A_GAME: &[(&str, &str)] = &[
    ("collisions", "collision_ellipse_list(-100000, -100000, -9, -9, obj_child, true, true, ds_list_create(), true);"),
    ("planning_grids", "mp_grid_add_instances(mp_grid_create(0, 0, 1000, 1000, 1, 1), obj_child, false);"),
];

pub fn trials() -> Vec<Trial> {
    let hoards = HOARDS.iter().map(|&(name, setup, statement)| {
        Trial::test(format!("limits/memory/{name}"), move || {
            run_out_of_memory(&format!("{setup} while (true) {statement}"))
        })
    });
    let slow =
        SLOW.iter().map(|&(name, code)| Trial::test(format!("limits/time/{name}"), move || run_out_of_time(code)));
    let in_games = SLOW_IN_A_GAME
        .iter()
        .map(|&(name, code)| Trial::test(format!("limits/time/{name}"), move || run_out_of_time_in_a_game(code)));
    let others = [
        Trial::test("limits/memory/one_total", memory_is_one_total),
        Trial::test("limits/memory/can_be_freed", memory_can_be_freed),
        Trial::test("limits/memory/garbage_of_to_string", garbage_of_to_string_is_collected),
        Trial::test("limits/steps", steps_are_exact),
        Trial::test("limits/nesting", raised_nesting_cannot_overflow_the_stack),
    ];
    hoards.chain(slow).chain(in_games).chain(others).collect()
}

/// A game with an asset of each kind.
fn game(limits: Limits) -> Result<Game, Failed> {
    let folder = repository().join("tests/hostile");
    let files = crate::files_ending(&folder, "").into_iter().filter_map(|path| {
        let name = path.strip_prefix(&folder).ok()?.to_str()?.to_owned();
        (!name.starts_with("scripts")).then_some((name, std::fs::read(path).ok()?))
    });
    let script = "global.count = 0; function harmless() {} function take_turn() {} global.is_drawing = false;";
    let files = files.chain([("scripts/stand_ins.gml".to_owned(), script.into())]);
    let mut game = Engine::builder().limits(limits).on_print(|_| {}).load_game_from_memory(files)?;
    game.start()?;
    Ok(game)
}

fn expect_limit(engine: &Engine, code: &str, words: &str) -> Result<(), Failed> {
    let error = engine.run(code).err().ok_or("the script was not stopped")?;
    if error.kind() != ErrorKind::Limit || !error.message().contains(words) || error.location().is_none() {
        return Err(error.report().into());
    }
    assert_eq!(engine.eval::<f64>("1 + 2")?, 3.0);
    Ok(())
}

fn run_out_of_memory(code: &str) -> Result<(), Failed> {
    let game = game(Limits::default().memory(4 << 20).time(Some(QUICK)))?;
    expect_limit(game.engine(), code, "out of memory")
}

fn run_out_of_time(code: &str) -> Result<(), Failed> {
    let engine = Engine::builder().limits(Limits::default().time(Some(TIME))).on_print(|_| {}).build();
    expect_time_limit(&engine, &format!("{LONG_STRINGS}\n{code}"))
}

fn expect_time_limit(engine: &Engine, code: &str) -> Result<(), Failed> {
    let start = Instant::now();
    expect_limit(engine, code, "still running")?;
    if start.elapsed() < QUICK { Ok(()) } else { Err(format!("it took {:?}", start.elapsed()).into()) }
}

fn run_out_of_time_in_a_game(code: &str) -> Result<(), Failed> {
    let game = game(Limits::default().time(Some(Duration::from_secs(1))))?;
    let giants = "repeat (100) instance_create_depth(0, 0, 0, obj_child,
        { mask_index: spr_precise, image_xscale: 3000, image_yscale: 3000, image_angle: random(90) });";
    (0..200).try_for_each(|_| game.engine().run(giants))?;
    expect_time_limit(game.engine(), code)
}

/// Any two of these fit.
fn memory_is_one_total() -> Result<(), Failed> {
    let game = game(Limits::default().memory(32 << 20).time(Some(QUICK)))?;
    game.engine().run(
        "global.a = array_create(1500000); buffer_create(12000000, buffer_fixed, 1); repeat (300000) var b = [];",
    )?;
    expect_limit(game.engine(), "surface_create(2000, 1500); while (true) {}", "out of memory")
}

fn memory_can_be_freed() -> Result<(), Failed> {
    let engine = Engine::builder().limits(Limits::default().memory(8 << 20)).build();
    for _ in 0..5 {
        expect_limit(&engine, "global.kept = []; while (true) array_push(global.kept, { a: [] });", "out of memory")?;
        engine.run("for (var i = 0; i < array_length(global.kept); i++) global.kept[i] = 0;")?;
        engine.run("repeat (200000) var garbage = { a: [] };")?;
    }
    Ok(())
}

/// Nothing is collected inside a `toString`, even if that is where all the garbage is made.
fn garbage_of_to_string_is_collected() -> Result<(), Failed> {
    let engine = Engine::builder().limits(Limits::default().memory(4 << 20).time(Some(QUICK))).build();
    engine.run(
        "var s = { toString: function() { repeat (9) array_create(5000); return 1; } }; repeat (200) string(s);",
    )?;
    expect_limit(&engine, "string({ toString: function() { while (true) var a = {}; } });", "out of memory")
}

/// The collector, the native tier and earlier calls make no difference.
fn steps_are_exact() -> Result<(), Failed> {
    let limits = Limits::default().steps(Some(20_000));
    let code = "global.count = 0; var f = function() { return [global.count++]; }; while (true) array_map(f(), f);";
    let mut counts = Vec::new();
    for builder in [Engine::builder().jit(false), Engine::builder(), Engine::builder().stress()] {
        let engine = builder.limits(limits).build();
        for _ in 0..2 {
            expect_limit(&engine, code, "20000 steps")?;
            counts.push(engine.global::<f64>("count")?);
        }
    }
    // The script is one step, and each pass is two calls and a turn of the loop.
    assert_eq!(counts, [13_333.0; 6]);
    Ok(())
}

fn raised_nesting_cannot_overflow_the_stack() -> Result<(), Failed> {
    const DEPTH: usize = 20_000;
    let engine =
        Engine::builder().limits(Limits::default().nesting(DEPTH + 1).source_nesting(DEPTH + 1).time(None)).build();
    let tower = format!("{}{}", "[".repeat(DEPTH), "]".repeat(DEPTH));
    engine.run(&format!("global.tower = {tower};"))?;
    assert_eq!(engine.eval::<String>("json_stringify(json_parse(json_stringify(global.tower)))")?, tower);
    engine.run("json_parse(json_stringify(global.tower, false, function(k, v) { return v; }), function(k, v) {});")?;
    engine.run("var map = json_decode(json_stringify(global.tower)); json_encode(map); ds_map_destroy(map);")?;
    engine.run("var list = ds_list_create(); list[| 0] = global.tower; ds_list_read(list, ds_list_write(list));")?;
    assert_eq!(engine.eval::<usize>("string_length(string(global.tower))")?, DEPTH * 4);
    Ok(())
}
