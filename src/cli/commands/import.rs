//! `gimlet import`: a GameMaker project as a plain folder.

use std::path::Path;
use std::process::ExitCode;

use gimlet_diagnostics::{Diagnostic, has_errors};
use gimlet_formats::{FolderContents, Loaded};

use crate::cli::arguments::GameOptions;
use crate::cli::terminal::{self, Failure};

pub fn import(game: &GameOptions, folder: &Path) -> Result<ExitCode, Failure> {
    let Loaded { project, diagnostics } = game.read();
    diagnostics.iter().for_each(|problem| terminal::report(problem, &project.sources));
    if has_errors(&diagnostics) {
        return Err(Failure::Game);
    }
    let contents = FolderContents::of(&project);
    contents.save(folder).map_err(|error| Failure::Game.because(&Diagnostic::error(error.to_string())))?;
    contents.losses.iter().for_each(|loss| terminal::report(&Diagnostic::warning(loss), &project.sources));
    terminal::say(&format!("Wrote {0}. Play it with `gimlet run {0}`.", folder.display()));
    Ok(ExitCode::SUCCESS)
}
