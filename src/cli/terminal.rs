//! Standard output and standard error.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use anstream::{AutoStream, ColorChoice};
use gimlet_dap::{Client, OutputKind};
use gimlet_diagnostics::{Diagnostic, SourceMap, Style};

use crate::cli::{crash, stop};

/// Under a debugger, standard output carries its protocol, and all that would be written goes to the editor instead.
static EDITOR: OnceLock<Client> = OnceLock::new();

/// A command failed, and has said why.
#[derive(Clone, Copy, Debug)]
pub enum Failure {
    /// Loading, compiling or running the game.
    Game,
    Usage,
}

impl Failure {
    pub fn status(self) -> ExitCode {
        ExitCode::from(match self {
            Self::Game => 1,
            Self::Usage => 2,
        })
    }

    /// Reports a problem that has no place in a source file.
    pub fn because(self, problem: &Diagnostic) -> Self {
        report(problem, &SourceMap::default());
        self
    }
}

pub fn redirect_to(editor: Client) {
    EDITOR.get_or_init(|| editor);
}

/// Writes a diagnostic to standard error. If that fails there is nowhere left to say so.
pub fn report(diagnostic: &Diagnostic, sources: &SourceMap) {
    crash::note(diagnostic, sources);
    let wants_colour = EDITOR.get().is_none() && AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let style = if wants_colour { Style::Coloured } else { Style::Plain };
    say(&format!("{}\n", diagnostic.render(sources, style)));
}

/// Writes a line of Gimlet's own to standard error, which leaves standard output to the game.
pub fn say(line: &str) {
    if let Some(editor) = EDITOR.get() {
        return editor.print(OutputKind::Report, line);
    }
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes a command's result. A reader that has seen enough and closed the pipe is not a failure.
pub fn print(text: &str) -> Result<ExitCode, Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Game.because(&Diagnostic::error(format!("cannot write the output: {error}"))))
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// A number with its noun: `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Where a game's messages go.
pub struct Terminal;

impl gimlet_vm::Output for Terminal {
    fn print(&mut self, line: &str) -> io::Result<()> {
        if let Some(editor) = EDITOR.get() {
            editor.print(OutputKind::Game, line);
            return Ok(());
        }
        match writeln!(io::stdout(), "{line}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => stop::request(),
            written => written?,
        }
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic, sources: &SourceMap) {
        report(diagnostic, sources);
    }
}
