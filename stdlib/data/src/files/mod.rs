//! Files. Every path goes through [`Files`], which decides what a game may reach.

#[cfg(feature = "archives")]
mod archives;
mod binary;
mod buffers;
mod csv;
mod folders;
mod ini;
mod ini_format;
mod names;
mod open;
mod requests;
mod text;

use gimlet_system::{FileError, Files};
use gimlet_vm::{Context, Error, Vm};

pub(crate) fn install(vm: &mut Vm) {
    vm.state.insert(open::OpenFiles::<text::TextFile>::default());
    vm.state.insert(open::OpenFiles::<binary::BinaryFile>::default());
    vm.state.insert(ini::OpenIni::default());
    vm.state.insert(folders::Search::default());
    vm.state.insert(requests::OpenGroup::default());
    vm.heap.add_gauge(|state| state.get::<open::OpenFiles<text::TextFile>>().footprint());
    vm.heap.add_gauge(|state| state.get::<open::OpenFiles<binary::BinaryFile>>().footprint());
}

/// Does something with the game's files. A failure is a warning, since GML's functions report one by their result.
pub fn attempt<T>(vm: &mut Context, work: impl FnOnce(&mut Files) -> Result<T, FileError>) -> Option<T> {
    work(vm.state.get_mut()).map_err(|error| vm.warn(|_| Error::new(error.to_string()))).ok()
}
