//! No time limit covers loading and compiling, so their work must not grow with the square of anything.
//!
//! Each flood is a game with one thing repeated. `gimlet check` runs on it at three evenly spaced sizes under Valgrind,
//! which counts the machine instructions: a count that sees all of the program, and that a busy computer does not change.
//! Linear work grows by as much from the second size to the third as from the first to the second, and quadratic work by
//! five thirds as much. These tests are ignored where Valgrind is missing.

use std::fs;
use std::process::{Command, Stdio};

use gimlet::Engine;
use libtest_mimic::{Failed, Trial};

use crate::command;

/// The first size. It is not below any cap on the number of reports or suggestions, since work that stops growing
/// between two sizes would hide other work that grows too fast.
const STEP: usize = 1000;

/// How much greater the second growth may be than the first. It leaves room for longer names and for tables that double.
const MOST_GROWTH: f64 = 1.15;

type Files = Vec<(String, String)>;

struct Flood {
    name: &'static str,
    files: fn(usize) -> Files,
    /// The last line of the report, which shows that the whole flood was read.
    summary: &'static str,
}

const FLOODS: &[Flood] = &[
    Flood { name: "enums_that_need_later_ones", files: |size| script(enum_chain(size)), summary: "" },
    Flood { name: "functions_among_locals", files: |size| script(functions_among_locals(size)), summary: "" },
    Flood { name: "returns_through_finally", files: |size| script(returns_through_finally(size)), summary: "" },
    Flood { name: "wrong_names", files: wrong_names, summary: "1000 errors, 1000 warnings" },
    Flood { name: "names_after_a_syntax_error", files: names_after_a_syntax_error, summary: "1 error, 0 warnings" },
    Flood { name: "unknown_objects", files: unknown_objects, summary: "1000 errors, 0 warnings" },
    Flood { name: "objects_to_lint", files: objects_to_lint, summary: "" },
];

pub fn trials() -> Vec<Trial> {
    let has_valgrind = Command::new("valgrind").arg("--version").output().is_ok();
    let counted = FLOODS.iter().map(|flood| {
        Trial::test(format!("floods/work/{}", flood.name), move || work_is_linear(flood))
            .with_ignored_flag(!has_valgrind)
    });
    let results = [
        Trial::test("floods/long_code_runs", long_code_runs),
        Trial::test("floods/errors_on_one_line", errors_on_one_line),
        Trial::test("floods/unknown_objects_get_suggestions", unknown_objects_get_suggestions),
    ];
    counted.chain(results).collect()
}

fn work_is_linear(flood: &Flood) -> Result<(), Failed> {
    let [small, middle, large] = [1, 2, 3].map(|steps| instructions(flood, steps * STEP));
    let (small, middle, large) = (small?, middle?, large?);
    let growth = (large - middle) / (middle - small);
    if small < middle && growth <= MOST_GROWTH {
        return Ok(());
    }
    Err(format!("{small}, {middle} and {large} instructions: the second growth is {growth:.2} times the first").into())
}

/// How many instructions `gimlet check` takes for a flood of this size.
fn instructions(flood: &Flood, size: usize) -> Result<f64, Failed> {
    let scratch = tempfile::tempdir()?;
    command::write_files(&scratch.path().join("game"), (flood.files)(size))?;
    let output = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts", "--log-file=log"])
        .args([env!("CARGO_BIN_EXE_gimlet"), "check", "game"])
        .current_dir(scratch.path())
        .stdin(Stdio::null())
        .output()?;
    let report = String::from_utf8_lossy(&output.stderr);
    command::expect_text("the report's last line", report.lines().last().unwrap_or_default(), flood.summary)?;
    let counts = fs::read_to_string(scratch.path().join("counts"))?;
    Ok(counts
        .lines()
        .find_map(|line| line.strip_prefix("summary: "))
        .ok_or("Valgrind gave no count")?
        .trim()
        .parse()?)
}

fn repeated(size: usize, piece: impl Fn(usize) -> String) -> String {
    (0..size).map(piece).collect()
}

fn script(code: String) -> Files {
    vec![("scripts/scr_flood.gml".to_owned(), code), ("rooms/rm_empty.toml".to_owned(), "size = [64, 64]".to_owned())]
}

fn enum_chain(size: usize) -> String {
    let chain = repeated(size, |number| format!("enum E{number} {{ a = E{}.b, b }}", number + 1));
    format!("{chain} enum E{size} {{ b }} return E0.b;")
}

fn functions_among_locals(size: usize) -> String {
    repeated(size, |number| format!("var v{number}; f = function() {{ return {number}; }};")) + "return f();"
}

fn returns_through_finally(size: usize) -> String {
    let returns = repeated(size, |number| format!("if (wanted == {number}) return {number};"));
    let (tries, finallies) = ("try {".repeat(20), "} finally { global.count++; }".repeat(20));
    format!("global.count = 0; function find(wanted) {{ {tries} {returns} {finallies} }}")
}

/// On one line: constants that are assigned, members that an enum lacks, and names that only an outer function has.
fn wrong_names(size: usize) -> Files {
    let members = repeated(size, |number| format!("m{number},"));
    let mistakes = repeated(size, |n| format!("pi = E.x{n}; var v{n}; f = function() {{ return v{n}; }};"));
    script(format!("enum E {{ {members} }} {mistakes}"))
}

fn names_after_a_syntax_error(size: usize) -> Files {
    script(repeated(size, |n| format!("function f{n}(a) {{ static s = a; var s; return f{n}(s++); }}\n")) + "a = * 2;")
}

fn room_of(instances: &str) -> (String, String) {
    ("rooms/rm_full.toml".to_owned(), format!("size = [64, 64]\n[[layer]]\ninstance = [{instances}]"))
}

fn unknown_objects(size: usize) -> Files {
    let objects = (0..10).map(|number| (format!("objects/obj_{number}.gml"), String::new()));
    objects.chain([room_of(&repeated(size, |number| format!("{{ object = \"obj_{number}x\" }},")))]).collect()
}

/// Objects with no sprite that test for collisions, each of which is placed once and sets its own mask.
fn objects_to_lint(size: usize) -> Files {
    let code = "#event step\nmask_index = -1; place_free(x, y);";
    let objects = (0..size).map(|number| (format!("objects/obj_{number}.gml"), code.to_owned()));
    objects
        .chain([room_of(&repeated(size, |number| format!("{{ object = \"obj_{number}\", x = 0, y = 0 }},")))])
        .collect()
}

/// Far more than any game has, to show that no walk runs out of stack and no table out of room.
const HUGE: usize = 30_000;

fn long_code_runs() -> Result<(), Failed> {
    assert_eq!(Engine::new().eval::<usize>(&enum_chain(HUGE))?, HUGE);
    assert_eq!(Engine::new().eval::<usize>(&functions_among_locals(HUGE))?, HUGE - 1);
    let (sum, branches) = ("+ a".repeat(HUGE), "if (a == 0) return 0; else ".repeat(HUGE));
    assert_eq!(Engine::new().eval::<usize>(&format!("var a = 1; {branches} return 0 {sum};"))?, HUGE);
    let engine = Engine::new();
    engine.run(&returns_through_finally(HUGE))?;
    assert_eq!((engine.call::<u32>("find", (77,))?, engine.global::<u32>("count")?), (77, 20));
    Ok(())
}

fn errors_on_one_line() -> Result<(), Failed> {
    let error = Engine::new().run(&"pi = \"é\";".repeat(HUGE)).err().ok_or("it compiled")?;
    let last_place = format!("--> script:1:{}\n", 999 * 9 + 1);
    assert!(error.report().contains(&last_place) && error.report().ends_with("only 1000 of 30000 errors are shown"));
    Ok(())
}

fn unknown_objects_get_suggestions() -> Result<(), Failed> {
    let error = Engine::builder().load_game_from_memory(unknown_objects(HUGE)).err().ok_or("it loaded")?;
    assert!(error.report().contains("did you mean `obj_0`?") && error.report().ends_with("of 30000 errors are shown"));
    Ok(())
}
