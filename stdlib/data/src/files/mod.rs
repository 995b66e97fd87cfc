//! Files. Every path goes through [`Files`], which decides what a game may reach.

#[cfg(feature = "archives")]
mod archives;
mod binary;
mod buffers;
mod csv;
mod ending;
mod folders;
mod ini;
mod ini_format;
mod names;
mod open;
mod requests;
mod text;

use gimlet_system::{FileError, Files, Problem};
use gimlet_vm::{Context, Error, ErrorObserver, Result, Vm};

pub use ending::{Ending, close_files, note_stop};

gimlet_vm::topic!("File handling");
gimlet_vm::needs!(files);

pub(crate) fn install(vm: &mut Vm) {
    vm.state.insert(open::OpenFiles::<text::TextFile>::default());
    vm.state.insert(open::OpenFiles::<binary::BinaryFile>::default());
    vm.state.insert(ini::OpenIni::default());
    vm.state.insert(folders::Search::default());
    vm.state.insert(requests::OpenGroup::default());
    vm.state.insert(ErrorObserver(ending::note_error));
    vm.heap.add_gauge(|state| state.get::<open::OpenFiles<text::TextFile>>().footprint());
    vm.heap.add_gauge(|state| state.get::<open::OpenFiles<binary::BinaryFile>>().footprint());
}

/// Does something with the game's files. A failure is a warning, since GML's functions report one by their result.
pub fn attempt<T>(vm: &mut Context, work: impl FnOnce(&mut Files) -> Result<T, FileError>) -> Option<T> {
    work(vm.state.get_mut()).map_err(|error| vm.warn(|_| to_error(error))).ok()
}

/// The same for something that writes, where passing the disk limit is an error.
pub fn attempt_write<T>(vm: &mut Context, work: impl FnOnce(&mut Files) -> Result<T, FileError>) -> Result<Option<T>> {
    match vm.coarse_clock().while_saving(|| work(vm.state.get_mut())) {
        Err(error) if matches!(error.problem, Problem::OverLimit(_)) => Err(to_error(error)),
        result => Ok(attempt(vm, |_| result)),
    }
}

/// A script cannot catch passing the disk limit, as with any other limit.
pub fn to_error(error: FileError) -> Error {
    match error.problem {
        Problem::OverLimit(_) => Error::fatal(error.to_string()).help("the host sets it with `Limits::disk`"),
        _ => Error::new(error.to_string()),
    }
}
