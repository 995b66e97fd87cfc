//! The example games play for a simulated hour, through many changes of room, in memory that does not grow.
//!
//! That takes minutes unless the build is optimised, so these run only under `make soak`.

use std::fs;

use libtest_mimic::{Failed, Trial};

use crate::{command, repository};

const FRAMES: u64 = 60 * 60 * 60;
/// The allocator's own ups and downs. A leak of 20 bytes a frame is more.
const MOST_GROWTH: u64 = 3 << 20;

/// Moves on to the next room every ten seconds, whatever the player is doing.
const TOUR: &str = r#"
call_later(600, time_source_units_frames, function() {
    room_goto(room == room_last ? room_first : room_next(room));
    show_debug_message("next room");
}, true);
"#;

pub fn trials() -> Vec<Trial> {
    let trial = |game| Trial::test(format!("soak/{game}"), move || play_for_an_hour(game)).with_ignored_flag(true);
    ["platformer", "islands", "slopes", "conkers"].map(trial).into()
}

fn play_for_an_hour(game: &str) -> Result<(), Failed> {
    let (original, copy) = (repository().join("games").join(game), tempfile::tempdir()?);
    let input = repeated(&fs::read_to_string(original.join("playthrough.input"))?);
    let files = [("scripts/tour.gml", TOUR), ("hour.input", &input)];
    command::lay_out(&original, files, copy.path())?;

    let mut samples = Vec::new();
    let arguments = ["run", ".", "--headless", "--seed", "1", "--input", "hour.input", "--frames", &FRAMES.to_string()];
    let outcome = command::supervise(copy.path(), &arguments, |usage| {
        samples.push(usage.bytes);
        true
    })?;
    outcome.expect_status(0)?;
    let rooms = outcome.stdout.matches("next room").count();
    let (early, late) = samples.split_at(samples.len() / 4);
    let (early, late) =
        early.iter().max().zip(late.iter().max()).ok_or("this system does not tell a process's memory")?;
    let report = format!(
        "{game}: {rooms} rooms, {} KiB after a quarter of the hour, then at most {} KiB",
        early >> 10,
        late >> 10
    );
    println!("{report}");
    if rooms >= 300 && *late <= early + MOST_GROWTH { Ok(()) } else { Err(report.into()) }
}

/// An input file's events, over and over until the hour is up.
fn repeated(input: &str) -> String {
    let events = input.lines().filter_map(|line| line.split_once(' '));
    let events: Vec<(u64, _)> = events.filter_map(|(frame, event)| Some((frame.parse().ok()?, event))).collect();
    let length = events.iter().map(|&(frame, _)| frame).max().unwrap_or(FRAMES);
    let round = |start| events.iter().map(move |(frame, event)| format!("{} {event}\n", start + frame));
    (0..FRAMES).step_by(length as usize).flat_map(round).collect()
}
