//! Game folders, each with files that say how to run it and what must come of that.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use libtest_mimic::{Failed, Trial};
use serde::Deserialize;

use crate::command::{self, Outcome, expect_text};
use crate::{files_ending, repository, test_name};

const COLOUR_TOLERANCE: u8 = 3;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Test {
    args: Option<String>,
    status: i32,
    stdout: String,
    stderr: Vec<String>,
    pixels: Vec<(u32, u32, String)>,
    files: BTreeMap<String, String>,
    stress: Option<bool>,
}

pub fn trials() -> Vec<Trial> {
    let tests =
        ["tests/games", "games"].into_iter().flat_map(|folder| files_ending(&repository().join(folder), "test.toml"));
    let tests = tests.filter(|path| path.ends_with("test.toml") || path.to_string_lossy().ends_with(".test.toml"));
    tests.map(|test| Trial::test(test_name(&test), move || check(&test))).collect()
}

fn check(path: &Path) -> Result<(), Failed> {
    let test: Test = toml::from_str(&fs::read_to_string(path)?)?;
    let scratch = tempfile::tempdir()?;
    let (mut folder, copy) = (path.parent().ok_or("no folder")?, scratch.path().join("game"));
    if !test.files.is_empty() {
        command::lay_out(folder, &test.files, &copy)?;
        folder = &copy;
    }
    let screenshot = scratch.path().join("frame.png").to_string_lossy().into_owned();
    let mut arguments: Vec<_> =
        test.args.as_deref().unwrap_or("run . --headless --frames 1").split_whitespace().collect();
    if !test.pixels.is_empty() {
        arguments.extend(["--screenshot", &screenshot]);
    }

    let eager: &[&str] = if test.stress == Some(false) { &["--eager-jit"] } else { &["--eager-jit", "--gc-stress"] };
    let modes: &[&[&str]] = if arguments[0] == "run" { &[&[], &["--no-jit"], eager] } else { &[&[]] };
    modes.iter().try_for_each(|&flags| {
        let outcome = command::run(folder, &[&arguments, flags].concat())?;
        command::with_flags(flags, compare(&test, &outcome, Path::new(&screenshot)))
    })
}

fn compare(test: &Test, outcome: &Outcome, screenshot: &Path) -> Result<(), Failed> {
    outcome.expect_status(test.status)?;
    expect_text("standard output", &outcome.stdout, &test.stdout)?;
    if test.stderr.is_empty() {
        expect_text("standard error", &outcome.stderr, "")?;
    }
    if let Some(piece) = test.stderr.iter().find(|piece| !outcome.stderr.contains(*piece)) {
        return Err(format!("standard error lacks {piece:?}\n{}", outcome.stderr).into());
    }
    if test.pixels.is_empty() { Ok(()) } else { check_pixels(screenshot, &test.pixels) }
}

fn check_pixels(screenshot: &Path, pixels: &[(u32, u32, String)]) -> Result<(), Failed> {
    let picture = image::open(screenshot)?.into_rgb8();
    for (x, y, colour) in pixels {
        let [_, wanted @ ..] = u32::from_str_radix(colour.trim_start_matches('#'), 16)?.to_be_bytes();
        let got @ [red, green, blue] = picture.get_pixel_checked(*x, *y).ok_or("a pixel is outside the picture")?.0;
        if got.into_iter().zip(wanted).any(|(got, wanted)| got.abs_diff(wanted) > COLOUR_TOLERANCE) {
            return Err(format!("pixel {x}, {y} is #{red:02x}{green:02x}{blue:02x}, not {colour}").into());
        }
    }
    Ok(())
}
