//! A file that a flag asks for never costs the user another.

use std::fs;
use std::path::Path;

use libtest_mimic::{Failed, Trial};
use tempfile::TempDir;

use crate::command::{self, expect_pieces, expect_text};

const RECORD: &str = "run . --headless --frames 1 --record";
const SCREENSHOT: &str = "run . --headless --frames 1 --screenshot";

pub fn trials() -> Vec<Trial> {
    let kinds = [
        ("recording", RECORD, 2),
        ("screenshot", SCREENSHOT, 2),
        ("test_report", "test . --junit", 2),
        ("packed_game", "pack . --output", 1),
    ];
    let kind = |(name, line, status)| {
        Trial::test(format!("outputs/{name}_replaces_only_its_own_kind"), move || replaces_only_its_kind(line, status))
    };
    let mut trials = Vec::from(kinds.map(kind));
    trials.push(Trial::test("outputs/recording_outlasts_a_failed_start", recording_outlasts_a_failed_start));
    trials
}

fn game() -> Result<TempDir, Failed> {
    let game = tempfile::tempdir()?;
    let files = [
        ("rooms/rm_a.toml", "size = [8, 8]"),
        ("objects/obj_empty.gml", ""),
        ("tests/a.gml", "function test_a() { assert_equal(1, 1); }"),
        ("notes.txt", "seed the garden"),
        ("by_hand.txt", "1 down right\n"),
    ];
    command::write_files(game.path(), files)?;
    fs::create_dir(game.path().join("sprites"))?;
    image::RgbaImage::new(2, 2).save(game.path().join("sprites/spr_art.png"))?;
    Ok(game)
}

fn run(game: &Path, line: &str, status: i32) -> Result<String, Failed> {
    let outcome = command::run(game, &line.split(' ').collect::<Vec<_>>())?;
    command::with_flags(&[line], outcome.expect_status(status))?;
    Ok(outcome.stderr)
}

fn replaces_only_its_kind(line: &str, refusal: i32) -> Result<(), Failed> {
    let game = game()?;
    for path in ["notes.txt", "by_hand.txt", "tests/a.gml", "rooms/../objects/obj_empty.gml", "sprites/spr_art.png"] {
        let before = fs::read(game.path().join(path))?;
        expect_pieces(&run(game.path(), &format!("{line} {path}"), refusal)?, &["cannot write", path])?;
        if fs::read(game.path().join(path))? != before {
            return Err(format!("{path} was changed").into());
        }
    }
    run(game.path(), &format!("{line} rooms"), refusal)?;
    (0..2).try_for_each(|_| run(game.path(), &format!("{line} output"), 0).map(drop))
}

fn recording_outlasts_a_failed_start() -> Result<(), Failed> {
    let game = game()?;
    run(game.path(), &format!("{RECORD} last --seed 1"), 0)?;
    let recording = fs::read_to_string(game.path().join("last"))?;
    run(game.path(), &format!("{RECORD} last --room rm_none"), 2)?;
    fs::write(game.path().join("objects/obj_empty.gml"), "#event step\nx = ;")?;
    run(game.path(), &format!("{RECORD} last"), 1)?;
    expect_pieces(&recording, &["seed 1\n", "frames 1\n"])?;
    expect_text("the recording", &fs::read_to_string(game.path().join("last"))?, &recording)
}
