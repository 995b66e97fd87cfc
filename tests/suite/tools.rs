//! The commands that write files: `new`, `test --junit` and `pack`.

use std::fs;
use std::path::Path;
use std::process::Command;

use libtest_mimic::{Failed, Trial};

use crate::command::{self, expect_pieces, expect_text};
use crate::repository;

pub fn trials() -> Vec<Trial> {
    let mut trials = vec![
        Trial::test("tools/new_never_overwrites", new_never_overwrites),
        Trial::test("tools/failures_are_reported", failures_are_reported),
        Trial::test("tools/packed_game_runs_anywhere", packed_game_runs_anywhere),
        Trial::test("tools/getting_started_works", getting_started_works),
    ];
    let template = |name| Trial::test(format!("tools/new_{name}"), move || template_is_sound(name));
    trials.extend(["platformer", "top-down"].map(template));
    trials
}

/// Runs a command line that must end with this status.
fn run(folder: &Path, line: &str, status: i32) -> Result<command::Outcome, Failed> {
    let outcome = command::run(folder, &line.split_whitespace().collect::<Vec<_>>())?;
    outcome.expect_status(status).map_err(|_| format!("gimlet {line}\n{}{}", outcome.stdout, outcome.stderr))?;
    Ok(outcome)
}

fn template_is_sound(name: &str) -> Result<(), Failed> {
    let home = tempfile::tempdir()?;
    run(home.path(), &format!("new game --template {name}"), 0)?;
    expect_text("warnings", &run(home.path(), "check game", 0)?.stderr, "")?;
    expect_pieces(&run(home.path(), "test game", 0)?.stdout, &["ok. 3 passed"])
}

fn new_never_overwrites() -> Result<(), Failed> {
    let home = tempfile::tempdir()?;
    fs::write(home.path().join("game.toml"), "mine")?;
    expect_pieces(&run(home.path(), "new .", 1)?.stderr, &["already has files"])?;
    expect_text("game.toml", &fs::read_to_string(home.path().join("game.toml"))?, "mine")
}

fn failures_are_reported() -> Result<(), Failed> {
    let game = tempfile::tempdir()?;
    run(game.path(), "new .", 0)?;
    let tests = r#"function test_wrong() { show_debug_message("clue"); try { assert_equal("<a>", 2); } catch (_) {} }
        function test_right() { assert_equal(1, 1); }
        function test_endless() { while (true) play_frames(1); }"#;
    fs::write(game.path().join("tests/mine.gml"), tests)?;
    let said = run(game.path(), "test . mine:: --junit out.xml --time-limit 1", 1)?.stdout;
    expect_pieces(&said, &["test_wrong ... FAILED", "clue", "expected 2, but got \"<a>\"", "tests/mine.gml:1:"])?;
    expect_pieces(&said, &["test_endless ... FAILED", "FAILED. 1 passed; 2 failed; 3 filtered out"])?;
    let xml = fs::read_to_string(game.path().join("out.xml"))?;
    expect_pieces(&xml, &[r#"<testsuite name="mine" tests="3" failures="2">"#, "got &quot;&lt;a&gt;&quot;"])
}

fn packed_game_runs_anywhere() -> Result<(), Failed> {
    let home = tempfile::tempdir()?;
    let game = home.path().join("game");
    run(home.path(), "new game", 0)?;
    fs::create_dir(game.join("datafiles"))?;
    fs::write(game.join("datafiles/word.txt"), "inside")?;
    let script = "#macro EDITION 1\n#macro Demo:EDITION 2\n\
        show_debug_message([file_text_read_string(file_text_open_read(\"word.txt\")), EDITION]);";
    fs::create_dir(game.join("scripts"))?;
    fs::write(game.join("scripts/start.gml"), script)?;
    fs::write(game.join("notes.txt"), "private")?;
    expect_pieces(&run(home.path(), "pack game -o game/notes.txt", 1)?.stderr, &["not a packed game"])?;
    expect_pieces(&run(home.path(), "pack game --config Demo -o out/play", 0)?.stderr, &["Packed 11 files"])?;
    fs::remove_dir_all(game)?;

    let elsewhere = tempfile::tempdir()?;
    let play = |flags: &[&str]| Command::new(home.path().join("out/play")).current_dir(&elsewhere).args(flags).output();
    let played = play(&["--headless", "--frames", "5", "--save-dir", "saves"])?;
    expect_text("standard error", &String::from_utf8_lossy(&played.stderr), "")?;
    expect_text("standard output", &String::from_utf8_lossy(&played.stdout), "[ \"inside\",2 ]\n")?;
    expect_pieces(&String::from_utf8_lossy(&play(&["--watch"])?.stderr), &["unexpected argument"])
}

/// Writes each listing to the file that is named above it, and runs each command, with no window.
fn getting_started_works() -> Result<(), Failed> {
    let (page, home) = (fs::read_to_string(repository().join("docs/getting-started.md"))?, tempfile::tempdir()?);
    for pair in page.split("```").collect::<Vec<_>>().chunks_exact(2) {
        let (language, listing) = pair[1].split_once('\n').ok_or("a listing is empty")?;
        if language != "sh" {
            let name = pair[0].trim_end().lines().last().ok_or("a listing has no name")?;
            fs::write(home.path().join(name.trim_matches('`')), listing)?;
            continue;
        }
        // Other targets need their players, which `make test-targets` has.
        let commands = listing.lines().filter_map(|line| line.strip_prefix("gimlet "));
        for line in commands.filter(|line| !line.contains("--target") || std::env::var_os("GIMLET_PLAYERS").is_some()) {
            let flags = if line.starts_with("run") { "--headless --frames 5" } else { "" };
            run(home.path(), &format!("{line} {flags}"), 0)?;
        }
    }
    Ok(fs::metadata(home.path().join("dist/hopper")).map(drop)?)
}
