//! What becomes of the files that a game leaves open. Only a close or a clean end replaces a file.

use gimlet_system::{FileError, Files, Interruption, Unsaved};
use gimlet_vm::{Context, Error, Result, State};

use super::ini::OpenIni;

/// How a game came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Clean,
    /// An error or a limit ended it.
    Failed,
}

/// Notes that the game has been told from outside to end, perhaps halfway through a save. Its last events come next.
pub fn note_stop(vm: &mut Context) {
    interrupt(&mut vm.state, Interruption::Stop);
}

/// Saves the files that are still open, and warns of those that an interruption has left unfinished. It fails if any
/// could not be written. Calling it again saves only what has been written since.
pub fn close_files(vm: &mut Context, ending: Ending) -> Result<()> {
    if ending == Ending::Failed {
        note_error(&mut vm.state);
    }
    let mut reports = vm.state.get::<Files>().close_all();
    let (ini, files) = vm.state.many::<(OpenIni, Files)>();
    let mut failures = Vec::new();
    match ini.abandon(files) {
        Ok(warning) => warning.into_iter().for_each(|warning| vm.warn(|_| warning)),
        Err(error) => reports.push(Err(error)),
    }
    for report in reports {
        match report {
            Ok(unsaved) => vm.warn(|_| describe(&unsaved)),
            Err(error) => failures.push(error),
        }
    }
    if failures.is_empty() {
        return Ok(());
    }
    let messages: Vec<_> = failures.iter().map(FileError::to_string).collect();
    Err(Error::new(messages.join("\n")).help("a file that is still open is saved when the game ends"))
}

pub(super) fn note_error(state: &mut State) {
    interrupt(state, Interruption::Error);
}

fn interrupt(state: &mut State, cause: Interruption) {
    let (ini, files) = state.many::<(OpenIni, Files)>();
    files.interrupt(cause);
    ini.interrupt(files, cause);
}

pub(super) fn describe(Unsaved { path, cause, kept_at }: &Unsaved) -> Error {
    let cause = match cause {
        Interruption::Error => "there was an error",
        Interruption::Stop => "the game was stopped",
    };
    let warning = Error::new(format!("`{path}` was left as it was, since {cause} before it was closed"));
    match kept_at {
        Some(place) => warning.help(format!("what had been written is in `{place}`")),
        None => warning,
    }
}
