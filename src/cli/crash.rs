//! Telling a player why a packed game has failed. They have no terminal to read it in.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use gimlet_diagnostics::{Diagnostic, Severity, SourceMap, Style};

use crate::cli::arguments::RunOptions;
use crate::cli::terminal::Failure;
use crate::cli::{commands, save_folder, stop};

const LOG: &str = "gimlet-error.log";
/// A dialog does not scroll, so it shows only this many lines of this many characters. The log has everything.
const DIALOG_SIZE: (usize, usize) = (20, 120);

/// The errors that have been reported so far. Absent unless a packed game is playing.
fn errors() -> MutexGuard<'static, Option<String>> {
    static ERRORS: Mutex<Option<String>> = Mutex::new(None);
    ERRORS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a diagnostic for the dialog and the log, if it is an error.
pub fn note(diagnostic: &Diagnostic, sources: &SourceMap) {
    if diagnostic.severity == Severity::Error && errors().is_some() {
        let text = diagnostic.render(sources, Style::Plain);
        errors().iter_mut().for_each(|errors| *errors += &format!("{text}\n\n"));
    }
}

/// Runs a game. If it fails, leaves a log with its saves and shows a dialog.
pub fn run_and_report(options: &RunOptions) -> Result<ExitCode, Failure> {
    *errors() = Some(String::new());
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| commands::run(options))).unwrap_or_else(|payload| {
        let problem = Diagnostic::error(format!("Gimlet panicked: {}", gimlet_vm::panic_message(&*payload)));
        Err(Failure::Game.because(&problem))
    });
    if outcome.is_err() && !stop::is_requested() {
        let report = errors().take().unwrap_or_default();
        let project = options.game.read().project;
        let folder = save_folder::prepare(&project, options).ok().flatten();
        let log = folder.and_then(|folder| write_log(&folder, &project.options.version, &report).ok());
        if !options.headless {
            show_dialog(&project.options.title, &report, log.as_deref());
        }
    }
    outcome
}

pub fn show_dialog(title: &str, report: &str, log: Option<&Path>) {
    let (lines, columns) = DIALOG_SIZE;
    let start: String = report.trim_end().lines().take(lines).map(|line| format!("{line:.columns$}\n")).collect();
    let place = log.map(|log| format!("\nThis report is in {}", log.display())).unwrap_or_default();
    gimlet_platform::show_error(title, &format!("The game has stopped because of an error.\n\n{start}{place}"));
}

fn write_log(folder: &Path, game_version: &str, report: &str) -> io::Result<PathBuf> {
    let (path, system) = (folder.join(LOG), std::env::consts::OS);
    fs::create_dir_all(folder)?;
    fs::write(&path, format!("Game {game_version}, Gimlet {}, {system}\n\n{report}", env!("CARGO_PKG_VERSION")))?;
    Ok(path)
}
