//! Immutable UTF-8 strings.
//!
//! A short string's bytes are in its cell. A long one is a prefix of a shared buffer, and adding to the end of the
//! longest such prefix writes into the same buffer, so that `text += piece` in a loop costs only the piece.

use std::cell::{Cell, UnsafeCell};
use std::fmt;
use std::hash::Hasher;
use std::ops::Deref;
use std::rc::Rc;

use gimlet_bytecode::Name;
use rustc_hash::FxHasher;

use super::Heap;
use super::cell::{HAS_BUFFER, Header, Kind, cell_pointer};
use super::pool::class_for;
use crate::{Result, Value};

cell_pointer! {
    /// A GML string.
    pub struct Str(StringCell);
}

/// Is followed by the bytes, or by a pointer to the buffer that holds them.
#[repr(C)]
pub(super) struct StringCell {
    header: Header,
    bytes: Cell<*const u8>,
    length: Cell<u32>,
    /// One more than the string's id as a member name, once that has been looked up.
    name: Cell<u32>,
}

type Buffer = UnsafeCell<Vec<u8>>;

const IS_ASCII: u8 = 2;

/// Never 0, which marks a hash as not worked out yet.
pub(super) fn hash_text(text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish() as u32 | 1
}

impl Heap {
    #[inline]
    pub fn string(&mut self, text: &str) -> Result<Str> {
        match *text.as_bytes() {
            [] => Ok(self.short_strings[0]),
            [byte] => Ok(self.ascii_character(byte)),
            _ => {
                self.check_string_size(text.len())?;
                let string = self.joined(text, "", text.is_ascii(), 0);
                Ok(self.pin(string))
            }
        }
    }

    #[inline]
    pub(crate) fn ascii_character(&self, byte: u8) -> Str {
        self.short_strings[usize::from(byte & 0x7F) + 1]
    }

    #[cfg(feature = "jit")]
    pub(crate) fn characters_address(&self) -> usize {
        self.short_strings[1..].as_ptr() as usize
    }

    pub(super) fn make_short_strings(&mut self) {
        for text in std::iter::once(String::new()).chain((0..128).map(|byte| char::from(byte).to_string())) {
            let string = self.joined(&text, "", true, 0);
            self.make_permanent(string.into());
            self.short_strings.push(string);
        }
    }

    /// `left + right`, not pinned.
    #[inline]
    pub(crate) fn concatenate(&mut self, left: Str, right: Str) -> Result<Str> {
        if left.is_empty() || right.is_empty() {
            return Ok(if left.is_empty() { right } else { left });
        }
        let length = left.len() + right.len();
        let is_ascii = left.is_ascii() && right.is_ascii();
        self.check_string_size(length)?;
        let Some(buffer) = left.buffer() else { return Ok(self.joined(&left, &right, is_ascii, 0)) };
        // SAFETY: the buffer lives as long as `left`. It is never reallocated, and no string includes its spare room.
        unsafe {
            let bytes = &mut *(*buffer).get();
            if bytes.len() != left.len() || bytes.capacity() < length {
                return Ok(self.joined(&left, &right, is_ascii, length / 2));
            }
            bytes.as_mut_ptr().add(left.len()).copy_from_nonoverlapping(right.as_ptr(), right.len());
            bytes.set_len(length);
            Rc::increment_strong_count(buffer);
            self.charge(right.len());
            Ok(self.buffered(Rc::from_raw(buffer), is_ascii))
        }
    }

    #[inline]
    fn check_string_size(&self, length: usize) -> Result<()> {
        self.check_size(if length > i32::MAX as usize { usize::MAX } else { length })
    }

    /// Copies two pieces into one string, which gets `spare` bytes to grow into if it is long.
    #[inline]
    pub(super) fn joined(&mut self, left: &str, right: &str, is_ascii: bool, spare: usize) -> Str {
        let length = left.len() + right.len();
        let Some(class) = class_for(size_of::<StringCell>() + length) else {
            let mut bytes = Vec::with_capacity(length + spare);
            bytes.extend_from_slice(left.as_bytes());
            bytes.extend_from_slice(right.as_bytes());
            self.charge(bytes.capacity());
            self.budget.longest_string = self.budget.longest_string.max(bytes.capacity());
            return self.buffered(Rc::new(UnsafeCell::new(bytes)), is_ascii);
        };
        let string = self.string_cell(class, length, is_ascii);
        let bytes = string.tail::<u8>();
        // SAFETY: the class was chosen to hold `length` bytes after the fixed fields.
        unsafe {
            bytes.copy_from_nonoverlapping(left.as_ptr(), left.len());
            bytes.add(left.len()).copy_from_nonoverlapping(right.as_ptr(), right.len());
        }
        string.cell().bytes.set(bytes);
        string
    }

    /// Makes a string of all that a buffer holds.
    fn buffered(&mut self, buffer: Rc<Buffer>, is_ascii: bool) -> Str {
        // SAFETY: nothing else is using the vector at this moment, and the smallest cell has room for a pointer.
        unsafe {
            let bytes = &*buffer.get();
            let string = self.string_cell(0, bytes.len(), is_ascii);
            string.cell().bytes.set(bytes.as_ptr());
            string.tail::<*const Buffer>().write(Rc::into_raw(buffer));
            self.collector.note_buffer(&string.cell().header);
            string
        }
    }

    #[inline(always)]
    fn string_cell(&mut self, class: usize, length: usize, is_ascii: bool) -> Str {
        let string = Str(self.allocate(Kind::String, class, if is_ascii { IS_ASCII } else { 0 }, 0).cast());
        string.cell().length.set(length as u32);
        string.cell().name.set(0);
        string
    }
}

impl Str {
    #[inline]
    pub fn as_str(&self) -> &str {
        self.text()
    }

    /// Whether each character is one byte. It takes no time to tell.
    #[inline]
    pub fn is_ascii(self) -> bool {
        self.cell().header.has(IS_ASCII)
    }

    #[inline]
    pub fn char_count(self) -> usize {
        if self.is_ascii() { self.len() } else { self.chars().count() }
    }

    /// The byte at which character `index` starts, counting from 0, or the length if there is no such character.
    #[inline]
    pub fn byte_offset(self, index: usize) -> usize {
        if self.is_ascii() {
            return index.min(self.len());
        }
        // `Chars` skips many bytes at a time, which `CharIndices` does not.
        let mut rest = self.chars();
        rest.nth(index).map_or(self.len(), |found| self.len() - rest.as_str().len() - found.len_utf8())
    }

    #[inline]
    pub(crate) fn text<'a>(self) -> &'a str {
        let cell = self.cell();
        // SAFETY: the bytes were copied from `str`s, and do not change while the string lives.
        unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(cell.bytes.get(), cell.length.get() as usize)) }
    }

    #[inline(always)]
    pub(super) fn hash_code(self) -> u32 {
        match self.cell().header.word.get() {
            0 => self.compute_hash_code(),
            known => known,
        }
    }

    #[inline(never)]
    fn compute_hash_code(self) -> u32 {
        let code = hash_text(&self);
        self.cell().header.word.set(code);
        code
    }

    #[inline]
    pub(super) fn remembered_name(self) -> Option<Name> {
        self.cell().name.get().checked_sub(1).map(Name)
    }

    pub(super) fn remember_name(self, name: Name) {
        self.cell().name.set(name.0 + 1);
    }

    /// This string's share of its buffer.
    pub(super) fn buffer_size(self) -> usize {
        // SAFETY: the pointer came from `Rc::into_raw`, and the count is left as it was.
        let shared = |buffer| Rc::strong_count(&std::mem::ManuallyDrop::new(unsafe { Rc::from_raw(buffer) }));
        self.buffer().map_or(0, |buffer| self.len() / shared(buffer))
    }

    /// Empties a dead string, and gives up its share of its buffer.
    pub(super) fn release(self) {
        if let Some(buffer) = self.buffer() {
            // SAFETY: the pointer came from `Rc::into_raw`, and the collector forgets it after this.
            drop(unsafe { Rc::from_raw(buffer) });
        }
        self.cell().bytes.set(self.tail());
        self.cell().length.set(0);
    }

    #[inline]
    fn buffer(self) -> Option<*const Buffer> {
        // SAFETY: `buffered` wrote the pointer when it set the flag.
        self.cell().header.has(HAS_BUFFER).then(|| unsafe { self.tail::<*const Buffer>().read() })
    }

    #[inline]
    fn tail<T>(self) -> *mut T {
        self.0.as_ptr().wrapping_add(1).cast()
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.text()
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // There is one copy of each string of one byte or none, so scanning text by character compares no bytes.
        Value::from(*self).is((*other).into()) || self.len() > 1 && self.text() == other.text()
    }
}

impl Eq for Str {}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

#[cfg(feature = "jit")]
const _: () = {
    use std::mem::offset_of;

    use gimlet_jit::layout::cell;
    assert!(
        offset_of!(StringCell, bytes) == cell::START as usize
            && offset_of!(StringCell, length) == cell::LENGTH as usize
    );
    assert!(IS_ASCII == cell::IS_ASCII);
};
