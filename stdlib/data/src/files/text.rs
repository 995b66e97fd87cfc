//! Text files.

use gimlet_system::{Draft, Saving, unify_line_ends};
use gimlet_vm::{Context, Error, Heap, Result, builtin, number_prefix};

use super::attempt;
use super::open::{self, OpenFile, OpenFiles};

type TextFiles = OpenFiles<TextFile>;

pub(super) enum TextFile {
    /// Every line ends in `\n`, however it did in the file.
    Reading {
        text: String,
        position: usize,
    },
    Writing {
        draft: Draft,
        ends_in_number: bool,
    },
}

impl OpenFile for TextFile {
    fn size(&self) -> usize {
        match self {
            Self::Reading { text, .. } => text.len(),
            Self::Writing { draft, .. } => draft.inspect(<[u8]>::len),
        }
    }

    fn into_draft(self) -> Option<Draft> {
        match self {
            Self::Reading { .. } => None,
            Self::Writing { draft, .. } => Some(draft),
        }
    }
}

impl TextFiles {
    /// Moves past as many bytes of the unread text as `measure` says, and gives them.
    fn read(&mut self, file: i32, measure: impl FnOnce(&str) -> usize) -> Result<&str> {
        let TextFile::Reading { text, position } = self.get(file)? else {
            return Err(Error::new(format!("file {file} was opened for writing, so it cannot be read")));
        };
        let start = *position;
        *position += measure(&text[start..]);
        Ok(&text[start..*position])
    }

    fn next_byte(&mut self, file: i32) -> Result<Option<u8>> {
        Ok(match self.get(file)? {
            TextFile::Reading { text, position } => text.as_bytes().get(*position).copied(),
            TextFile::Writing { .. } => None,
        })
    }

    fn write(&mut self, heap: &Heap, file: i32, text: &str) -> Result<()> {
        let TextFile::Writing { draft, ends_in_number } = self.get(file)? else { return Err(open::read_only(file)) };
        *ends_in_number = false;
        draft.edit(|bytes| heap.check_size(bytes.len() + text.len()).map(|()| bytes.extend_from_slice(text.as_bytes())))
    }
}

/// The number that a text starts with, and the rest. It reads every number as `file_text_write_real` writes it.
pub(super) fn real_prefix(text: &str) -> Option<(f64, &str)> {
    number_prefix(text).or_else(|| {
        let text = text.trim_start();
        let letters = text.strip_prefix(['-', '+']).unwrap_or(text);
        let rest = letters.trim_start_matches(char::is_alphabetic);
        // Rust knows the words `inf`, `infinity` and `NaN`.
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    })
}

fn open_reading(vm: &mut Context, text: Option<String>) -> Result<i32> {
    open::number(vm, text.map(|text| TextFile::Reading { text, position: 0 }))
}

fn open_writing(vm: &mut Context, path: &str, saving: Saving) -> Result<i32> {
    let draft = attempt(vm, |files| files.draft(path, saving));
    open::number(vm, draft.map(|draft| TextFile::Writing { draft, ends_in_number: false }))
}

/// Opens a text file for reading, or gives -1.
#[builtin]
fn file_text_open_read(vm: &mut Context, path: &str) -> Result<i32> {
    let text = attempt(vm, |files| files.read_text(path));
    open_reading(vm, text)
}

/// Opens a string as if it were a text file, for reading.
#[builtin]
fn file_text_open_from_string(vm: &mut Context, text: &str) -> Result<i32> {
    open_reading(vm, Some(unify_line_ends(text.to_owned())))
}

/// Opens a text file to replace its contents, or gives -1.
#[builtin]
fn file_text_open_write(vm: &mut Context, path: &str) -> Result<i32> {
    open_writing(vm, path, Saving::Replace)
}

/// Opens a text file to add to its end, or gives -1.
#[builtin]
fn file_text_open_append(vm: &mut Context, path: &str) -> Result<i32> {
    open_writing(vm, path, Saving::Append)
}

/// Closes a text file, saving what was written, and says whether it could.
#[builtin]
fn file_text_close(vm: &mut Context, file: i32) -> Result<bool> {
    open::close::<TextFile>(vm, file)
}

/// Whether all of a text file has been read.
#[builtin]
fn file_text_eof(files: &mut TextFiles, file: i32) -> Result<bool> {
    Ok(files.next_byte(file)?.is_none())
}

/// Whether all of the current line has been read.
#[builtin]
fn file_text_eoln(files: &mut TextFiles, file: i32) -> Result<bool> {
    Ok(matches!(files.next_byte(file)?, None | Some(b'\n')))
}

/// Reads the rest of the line, and stays at its end.
#[builtin]
fn file_text_read_string(files: &mut TextFiles, file: i32) -> Result<String> {
    files.read(file, |rest| rest.find('\n').unwrap_or(rest.len())).map(str::to_owned)
}

/// Reads the rest of the line with its newline, and so moves to the next.
#[builtin]
fn file_text_readln(files: &mut TextFiles, file: i32) -> Result<String> {
    files.read(file, |rest| rest.find('\n').map_or(rest.len(), |end| end + 1)).map(str::to_owned)
}

/// Reads the next word as a number. If it is not one, it gives 0 with a warning.
#[builtin]
fn file_text_read_real(vm: &mut Context, file: i32) -> Result<f64> {
    let word = vm.state.get_mut::<TextFiles>().read(file, |rest| {
        let after_word = || rest.trim_start().trim_start_matches(|character: char| !character.is_whitespace());
        rest.len() - real_prefix(rest).map_or_else(after_word, |(_, after)| after).len()
    })?;
    if let Some((number, _)) = real_prefix(word) {
        return Ok(number);
    }
    let found =
        if word.trim().is_empty() { "the end of the file".to_owned() } else { format!("`{:.40}`", word.trim()) };
    vm.warn(|_| Error::new(format!("expected a number in the file, but found {found}")));
    Ok(0.0)
}

/// Writes a string.
#[builtin]
fn file_text_write_string(files: &mut TextFiles, heap: &Heap, file: i32, text: &str) -> Result<()> {
    files.write(heap, file, text)
}

/// Writes a number with all its digits, and a space before it if it follows another.
#[builtin]
fn file_text_write_real(files: &mut TextFiles, heap: &Heap, file: i32, number: f64) -> Result<()> {
    let follows_number = matches!(files.get(file)?, TextFile::Writing { ends_in_number: true, .. });
    files.write(heap, file, &format!("{}{number}", if follows_number { " " } else { "" }))?;
    if let TextFile::Writing { ends_in_number, .. } = files.get(file)? {
        *ends_in_number = true;
    }
    Ok(())
}

/// Ends the line.
#[builtin]
fn file_text_writeln(files: &mut TextFiles, heap: &Heap, file: i32) -> Result<()> {
    files.write(heap, file, "\r\n")
}
