//! `gimlet pack`.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use clap::Args;
use gimlet_diagnostics::{Diagnostic, has_errors};
use gimlet_formats::Loaded;
use gimlet_session::{Backends, Session, SessionOptions};

use super::run::report_problems;
use crate::cli::arguments::GameOptions;
use crate::cli::packed;
use crate::cli::terminal::{self, Failure, Terminal, counted};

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
    packed::write(&project, game.config.as_deref(), &path).map_err(|error| {
        Failure::Game.because(&Diagnostic::error(format!("cannot write {}: {error}", path.display())))
    })?;
    terminal::say(&format!("Packed {} into {}.", counted(project.parts.len(), "file"), path.display()));
    Ok(ExitCode::SUCCESS)
}
