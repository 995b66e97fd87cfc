//! The text files or the binary files that are open, by number.

use gimlet_system::Draft;
use gimlet_vm::{Error, Heap, Result, Vm};

use super::attempt;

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
pub(super) struct OpenFiles<T>(Vec<Option<T>>);

impl<T> Default for OpenFiles<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: OpenFile> OpenFiles<T> {
    pub(super) fn get(&mut self, number: i32) -> Result<&mut T> {
        self.slot(number).and_then(Option::as_mut).ok_or_else(|| {
            Error::new(format!("file {number} is not open")).help(match number {
                NOT_OPENED => "opening a file gives -1 when it fails; check first with `file_exists`",
                _ => "it was never opened, or it has already been closed",
            })
        })
    }

    pub(super) fn footprint(&self) -> usize {
        self.0.iter().flatten().map(T::size).sum()
    }

    fn slot(&mut self, number: i32) -> Option<&mut Option<T>> {
        self.0.get_mut((number as usize).wrapping_sub(1))
    }

    fn add(&mut self, heap: &Heap, file: T) -> Result<i32> {
        heap.check_size(self.footprint() + file.size())?;
        let index = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        if index == MOST_OPEN {
            // Dropping the file would save it, empty, over the old one.
            if let Some(draft) = file.into_draft() {
                draft.discard();
            }
            return Err(
                Error::new(format!("{MOST_OPEN} files are open already")).help("close each file after using it")
            );
        }
        self.0.resize_with(self.0.len().max(index + 1), || None);
        self.0[index] = Some(file);
        Ok(index as i32 + 1)
    }
}

/// Gives a number to a file that could be opened, and -1 to one that could not.
pub(super) fn number<T: OpenFile>(vm: &mut Vm, file: Option<T>) -> Result<i32> {
    file.map_or(Ok(NOT_OPENED), |file| vm.state.get_mut::<OpenFiles<T>>().add(&vm.heap, file))
}

/// Closes a file, and says whether it was open and anything written to it is saved.
pub(super) fn close<T: OpenFile>(vm: &mut Vm, number: i32) -> bool {
    let file = vm.state.get_mut::<OpenFiles<T>>().slot(number).and_then(Option::take);
    file.is_some_and(|file| file.into_draft().is_none_or(|draft| attempt(vm, |_| draft.close()).is_some()))
}

pub(super) fn read_only(number: i32) -> Error {
    Error::new(format!("file {number} was opened for reading, so it cannot be written to"))
}
