//! `gimlet pack`.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use clap::Args;
use gimlet_diagnostics::{Diagnostic, has_errors};
use gimlet_formats::{Loaded, SETTINGS_FILE};
use gimlet_project::Project;
use gimlet_session::{Backends, Session, SessionOptions};

use super::run::report_problems;
use crate::cli::arguments::GameOptions;
use crate::cli::output::{OutputFile, OutputKind, cannot_write};
use crate::cli::terminal::{self, Failure, Terminal, counted};
use crate::cli::{identity, packed};

#[derive(Debug, Args)]
pub struct PackOptions {
    #[command(flatten)]
    game: GameOptions,
    /// The executable to write [default: dist/NAME]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn pack(PackOptions { game, output }: &PackOptions) -> Result<ExitCode, Failure> {
    if game.is_script() {
        return Err(Failure::Usage.because(&Diagnostic::error("only a game can be packed, not a lone script")));
    }
    let Loaded { project, diagnostics: mut problems } = game.read();
    let project = Rc::new(project);
    let built =
        Session::build(project.clone(), Backends::headless(Terminal), &SessionOptions::default(), &mut problems);
    report_problems(&problems, &project.sources);
    built.filter(|_| !has_errors(&problems)).ok_or(Failure::Game)?;

    let path = output.clone().unwrap_or_else(|| PathBuf::from("dist").join(format!("{}{EXE_SUFFIX}", project.name)));
    let failure = |error| Failure::Game.because(&cannot_write(&path, &error));
    let output = OutputFile::new(&path, OutputKind::PackedGame, &project).map_err(failure)?;
    let with_id = if project.identity.id.is_none() { give_id(game, &project)? } else { None };
    let shipped = with_id.as_ref().unwrap_or(&*project);
    packed::write(shipped, game.config.as_deref(), &output).map_err(failure)?;

    let has_new_settings = shipped.parts.len() > project.parts.len();
    let added = if has_new_settings { format!(" and the new {SETTINGS_FILE}") } else { String::new() };
    terminal::say(&format!("Packed {}{added} into {}.", counted(project.parts.len(), "file"), path.display()));
    Ok(ExitCode::SUCCESS)
}

/// Writes an id into the game's folder, and reads the game again with it.
fn give_id(game: &GameOptions, project: &Project) -> Result<Option<Project>, Failure> {
    identity::warn_of_renumbered_rooms(project);
    let settings = game.path.join(SETTINGS_FILE);
    match identity::add_id(&game.path, project) {
        Ok(()) => {
            terminal::say(&format!("Gave the game an id in {}. Keep it: saves are filed under it.", settings.display()))
        }
        // The id would have been the title, which is also what a game with no id files its saves under.
        Err(_) if identity::title_as_id(project).is_some() => return Ok(None),
        Err(error) => {
            let help = format!("a packed game needs an id: add a line such as `id = \"{}\"`", identity::random_id());
            return Err(Failure::Game.because(&cannot_write(&settings, &error).help(help)));
        }
    }
    let Loaded { project, diagnostics } = game.read();
    if has_errors(&diagnostics) {
        report_problems(&diagnostics, &project.sources);
        return Err(Failure::Game);
    }
    Ok(Some(project))
}
