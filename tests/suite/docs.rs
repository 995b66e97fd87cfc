//! The documentation says what is so.

use std::fs;

use libtest_mimic::{Failed, Trial};

use crate::command::{self, expect_text};
use crate::repository;

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("docs/builtins_reference_is_current", reference_is_current),
        Trial::test("docs/porting_example_plays", porting_example_plays),
    ]
}

fn reference_is_current() -> Result<(), Failed> {
    let (page, current) =
        (repository().join("docs/builtins.md"), command::run(repository(), &["builtins", "--markdown"])?);
    if std::env::var_os("GIMLET_BLESS").is_some() {
        fs::write(&page, &current.stdout)?;
    }
    expect_text("docs/builtins.md (GIMLET_BLESS=1 rewrites it)", &fs::read_to_string(page)?, &current.stdout)
}

/// Writes out each listing that has a file's name above it, and has the player run right and jump onto the step.
fn porting_example_plays() -> Result<(), Failed> {
    let (page, game) = (fs::read_to_string(repository().join("docs/porting.md"))?, tempfile::tempdir()?);
    let pieces: Vec<_> = page.split("```").collect();
    for pair in pieces.chunks_exact(2) {
        let name = pair[0].trim_end().lines().last().ok_or("a listing has no name")?.trim_matches('`');
        let path = game.path().join(name);
        fs::create_dir_all(path.parent().ok_or("no folder")?)?;
        fs::write(path, pair[1].split_once('\n').ok_or("a listing is empty")?.1)?;
    }
    let player = game.path().join("objects/obj_player.gml");
    fs::write(&player, fs::read_to_string(&player)? + "#event game_end\nshow_debug_message($\"{x} {y}\");")?;
    fs::write(game.path().join("keys"), "1 down right\n50 down space\n65 up right\n")?;
    let outcome = command::run(game.path(), &["run", ".", "--headless", "--frames", "120", "--input", "keys"])?;
    expect_text("standard error", &outcome.stderr, "")?;
    expect_text("the player's place", &outcome.stdout, "122 50\n")
}
