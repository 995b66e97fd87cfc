//! The text files or the binary files that are open, by number.

use gimlet_ids::IdTable;
use gimlet_system::{Draft, Files};
use gimlet_vm::{Context, Error, Heap, Result};

use super::attempt_write;

/// Far more than GameMaker's 32, so that only a game that forgets to close files in a loop reaches it.
const MOST_OPEN: usize = 1024;
const NOT_OPENED: i32 = -1;

pub(super) trait OpenFile: 'static {
    /// How many bytes it keeps in memory.
    fn size(&self) -> usize;

    /// What there is to save.
    fn into_draft(self) -> Option<Draft>;
}

/// Numbers start at 1.
pub(super) struct OpenFiles<T>(IdTable<T>);

impl<T> Default for OpenFiles<T> {
    fn default() -> Self {
        Self(IdTable::default())
    }
}

impl<T: OpenFile> OpenFiles<T> {
    pub(super) fn get(&mut self, number: i32) -> Result<&mut T> {
        self.0.get_mut(index_of(number)).ok_or_else(|| {
            Error::new(format!("file {number} is not open")).help(match number {
                NOT_OPENED => "opening a file gives -1 when it fails; check first with `file_exists`",
                _ => "it was never opened, or it has already been closed",
            })
        })
    }

    pub(super) fn footprint(&self) -> usize {
        self.0.values().map(T::size).sum()
    }

    fn check_room(&self, heap: &Heap, file: &T) -> Result<()> {
        heap.check_size(self.footprint() + file.size())?;
        if self.0.count() == MOST_OPEN {
            return Err(
                Error::new(format!("{MOST_OPEN} files are open already")).help("close each file after using it")
            );
        }
        Ok(())
    }
}

fn index_of(number: i32) -> usize {
    (number as usize).wrapping_sub(1)
}

/// Gives a number to a file that could be opened, and -1 to one that could not.
pub(super) fn number<T: OpenFile>(vm: &mut Context, file: Option<T>) -> Result<i32> {
    let Some(file) = file else { return Ok(NOT_OPENED) };
    let (open, files) = vm.state.many::<(OpenFiles<T>, Files)>();
    match open.check_room(&vm.heap, &file) {
        Ok(()) => Ok(open.0.insert(file) as i32 + 1),
        Err(error) => {
            file.into_draft().into_iter().for_each(|draft| files.discard(draft));
            Err(error)
        }
    }
}

/// Closes a file, and says whether it was open and anything written to it is saved.
pub(super) fn close<T: OpenFile>(vm: &mut Context, number: i32) -> Result<bool> {
    let Some(file) = vm.state.get_mut::<OpenFiles<T>>().0.remove(index_of(number)) else { return Ok(false) };
    let Some(draft) = file.into_draft() else { return Ok(true) };
    Ok(attempt_write(vm, |files| files.close(draft))?.is_some())
}

pub(super) fn read_only(number: i32) -> Error {
    Error::new(format!("file {number} was opened for reading, so it cannot be written to"))
}
