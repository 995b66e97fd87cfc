//! Binary files.

use std::sync::Arc;

use gimlet_system::{Draft, Saving};
use gimlet_vm::{Context, Error, Heap, Result, builtin};

use super::attempt;
use super::open::{self, OpenFile, OpenFiles};

type BinaryFiles = OpenFiles<BinaryFile>;

pub(super) struct BinaryFile {
    contents: Contents,
    position: usize,
}

enum Contents {
    ReadOnly(Arc<[u8]>),
    Writable(Draft),
}

const READ: i32 = 0;
const WRITE: i32 = 1;
const READ_AND_WRITE: i32 = 2;

impl BinaryFile {
    fn inspect<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        match &self.contents {
            Contents::ReadOnly(bytes) => look(bytes),
            Contents::Writable(draft) => draft.inspect(look),
        }
    }
}

impl OpenFile for BinaryFile {
    fn size(&self) -> usize {
        self.inspect(<[u8]>::len)
    }

    fn into_draft(self) -> Option<Draft> {
        match self.contents {
            Contents::ReadOnly(_) => None,
            Contents::Writable(draft) => Some(draft),
        }
    }
}

impl BinaryFiles {
    /// Changes a file's bytes and its position.
    fn edit(&mut self, file: i32, change: impl FnOnce(&mut Vec<u8>, &mut usize)) -> Result<()> {
        let BinaryFile { contents: Contents::Writable(draft), position } = self.get(file)? else {
            return Err(open::read_only(file));
        };
        draft.edit(|bytes| change(bytes, position));
        Ok(())
    }
}

/// Opens a binary file to read (0), to replace (1), or to read and change (2), or gives -1. A missing file is empty.
#[builtin]
fn file_bin_open(vm: &mut Context, path: &str, mode: i32) -> Result<i32> {
    if !matches!(mode, READ | WRITE | READ_AND_WRITE) {
        return Err(Error::expected("the mode 0 (read), 1 (write) or 2 (both)", mode.into()));
    }
    let contents = attempt(vm, |files| {
        let old = if mode != WRITE && files.is_file(path) { files.read(path)? } else { Arc::default() };
        if mode == READ {
            return Ok(Contents::ReadOnly(old));
        }
        let mut draft = files.draft(path, Saving::Replace)?;
        draft.edit(|bytes| bytes.extend_from_slice(&old));
        Ok(Contents::Writable(draft))
    });
    open::number(vm, contents.map(|contents| BinaryFile { contents, position: 0 }))
}

/// Closes a binary file, saving what was written, and says whether it could.
#[builtin]
fn file_bin_close(vm: &mut Context, file: i32) -> Result<bool> {
    open::close::<BinaryFile>(vm, file)
}

/// Empties a binary file and goes to its start.
#[builtin]
fn file_bin_rewrite(files: &mut BinaryFiles, file: i32) -> Result<()> {
    files.edit(file, |bytes, position| (*bytes, *position) = (Vec::new(), 0))
}

/// The size of a binary file in bytes.
#[builtin]
fn file_bin_size(files: &mut BinaryFiles, file: i32) -> Result<usize> {
    Ok(files.get(file)?.size())
}

/// The position of the next read or write.
#[builtin]
fn file_bin_position(files: &mut BinaryFiles, file: i32) -> Result<usize> {
    Ok(files.get(file)?.position)
}

/// Moves the position.
#[builtin]
fn file_bin_seek(files: &mut BinaryFiles, file: i32, position: usize) -> Result<()> {
    files.get(file).map(|file| file.position = position)
}

/// Reads one byte, or gives -1 at the end.
#[builtin]
fn file_bin_read_byte(files: &mut BinaryFiles, file: i32) -> Result<i32> {
    let file = files.get(file)?;
    let byte = file.inspect(|bytes| bytes.get(file.position).copied());
    file.position += usize::from(byte.is_some());
    Ok(byte.map_or(-1, i32::from))
}

/// Writes one byte, after zeros if the position is past the end.
#[builtin]
fn file_bin_write_byte(files: &mut BinaryFiles, heap: &Heap, file: i32, byte: u32) -> Result<()> {
    heap.check_size(files.get(file)?.position)?;
    files.edit(file, |bytes, position| {
        bytes.resize(bytes.len().max(*position + 1), 0);
        bytes[*position] = byte as u8;
        *position += 1;
    })
}
