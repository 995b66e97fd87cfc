//! Immutable UTF-8 strings.
//!
//! A short string's bytes are in its cell. A long one is a slice of a shared buffer. Adding to a string that ends where
//! its buffer does writes into the same buffer, so `text += piece` in a loop costs only the piece. Cutting a little off
//! either end copies nothing.

mod positions;

use std::cell::{Cell, RefCell, UnsafeCell};
use std::fmt;
use std::hash::Hasher;
use std::mem::ManuallyDrop;
use std::ops::{Deref, Range};
use std::rc::Rc;

use gimlet_bytecode::Name;
use rustc_hash::FxHasher;

use self::positions::Positions;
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
    /// If positive, one more than the string's id as a member name. If negative, the complement of where it last was in a
    /// table that has it as a key.
    memo: Cell<i32>,
}

struct Buffer {
    /// Only ever added to, and never reallocated.
    bytes: UnsafeCell<Vec<u8>>,
    /// Stays empty unless a string that is not ASCII is asked about a position.
    positions: RefCell<Positions>,
}

impl Buffer {
    fn bytes(&self) -> &Vec<u8> {
        // SAFETY: only `concatenate` changes the vector, and it calls nothing meanwhile.
        unsafe { &*self.bytes.get() }
    }

    fn characters_before(&self, offset: usize) -> usize {
        self.positions.borrow_mut().characters_before(self.bytes(), offset)
    }

    /// Where in the buffer one of its strings starts.
    fn start_of(&self, string: Str) -> usize {
        string.as_ptr() as usize - self.bytes().as_ptr() as usize
    }
}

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
        let start = buffer.start_of(left);
        if start + left.len() != buffer.bytes().len() || start + length > buffer.bytes().capacity() {
            return Ok(self.joined(&left, &right, is_ascii, length / 2));
        }
        // SAFETY: there is room, so the vector is not reallocated, and no string includes its spare room.
        unsafe {
            let bytes = &mut *buffer.bytes.get();
            bytes.as_mut_ptr().add(bytes.len()).copy_from_nonoverlapping(right.as_ptr(), right.len());
            bytes.set_len(start + length);
        }
        self.charge(right.len());
        Ok(self.buffered(Rc::clone(&buffer), start..start + length, is_ascii))
    }

    /// The part of a string between two byte offsets, which must be the boundaries of characters.
    #[inline]
    pub fn substring(&mut self, whole: Str, range: Range<usize>) -> Result<Str> {
        let part = &whole.text()[range.clone()];
        if part.len() == whole.len() {
            return Ok(whole);
        }
        // A small part is copied, so that it does not keep a large buffer alive.
        let is_long = class_for(size_of::<StringCell>() + part.len()).is_none();
        let Some(buffer) = whole.buffer().filter(|buffer| is_long && part.len() >= buffer.bytes().capacity() / 2)
        else {
            return self.string(part);
        };
        let is_ascii = whole.is_ascii() || whole.char_index(range.end) - whole.char_index(range.start) == part.len();
        let start = buffer.start_of(whole) + range.start;
        let string = self.buffered(Rc::clone(&buffer), start..start + part.len(), is_ascii);
        Ok(self.pin(string))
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
            let buffer = Buffer { bytes: UnsafeCell::new(bytes), positions: RefCell::default() };
            return self.buffered(Rc::new(buffer), 0..length, is_ascii);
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

    /// Makes a string of some of a buffer's bytes.
    fn buffered(&mut self, buffer: Rc<Buffer>, range: Range<usize>, is_ascii: bool) -> Str {
        let string = self.string_cell(0, range.len(), is_ascii);
        string.cell().bytes.set(buffer.bytes().as_ptr().wrapping_add(range.start));
        // SAFETY: the smallest cell has room for a pointer.
        unsafe { string.tail::<*const Buffer>().write(Rc::into_raw(buffer)) };
        self.collector.note_buffer(&string.cell().header);
        string
    }

    #[inline(always)]
    fn string_cell(&mut self, class: usize, length: usize, is_ascii: bool) -> Str {
        let string = Str(self.allocate(Kind::String, class, if is_ascii { IS_ASCII } else { 0 }, 0).cast());
        string.cell().length.set(length as u32);
        string.cell().memo.set(0);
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
        self.char_index(self.len())
    }

    /// How many characters come before the one that starts at a byte.
    #[inline]
    pub fn char_index(self, offset: usize) -> usize {
        if self.is_ascii() { offset } else { self.count_characters_before(offset) }
    }

    fn count_characters_before(self, offset: usize) -> usize {
        let Some(buffer) = self.buffer() else { return self[..offset].chars().count() };
        let start = buffer.start_of(self);
        buffer.characters_before(start + offset) - buffer.characters_before(start)
    }

    /// The byte at which character `index` starts, counting from 0, or the length if there is no such character.
    #[inline]
    pub fn byte_offset(self, index: usize) -> usize {
        if self.is_ascii() || index == 0 || index >= self.len() {
            index.min(self.len())
        } else {
            self.find_character(index)
        }
    }

    fn find_character(self, index: usize) -> usize {
        if let Some(buffer) = self.buffer() {
            let start = buffer.start_of(self);
            let in_buffer = buffer.characters_before(start) + index;
            let offset = buffer.positions.borrow_mut().offset_of(buffer.bytes(), in_buffer);
            return (offset - start).min(self.len());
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
        let memo = self.cell().memo.get();
        (memo > 0).then(|| Name(memo as u32 - 1))
    }

    pub(super) fn remember_name(self, name: Name) {
        self.cell().memo.set(name.0 as i32 + 1);
    }

    #[inline(always)]
    pub(super) fn last_position(self) -> Option<usize> {
        usize::try_from(!self.cell().memo.get()).ok()
    }

    /// A name keeps its id instead.
    #[inline(always)]
    pub(super) fn note_position(self, position: usize) {
        if self.remembered_name().is_none() {
            self.cell().memo.set(!(position as i32));
        }
    }

    /// This string's share of its buffer.
    pub(super) fn buffer_size(self) -> usize {
        self.buffer().map_or(0, |buffer| buffer.bytes().len() / Rc::strong_count(&buffer))
    }

    /// Empties a dead string, and gives up its share of its buffer.
    pub(super) fn release(self) {
        drop(self.buffer().map(ManuallyDrop::into_inner));
        self.cell().bytes.set(self.tail());
        self.cell().length.set(0);
    }

    /// Gives a dead string, which has no buffer, a text that shows what has happened to it.
    pub(super) fn poison(self) {
        const TEXT: &str = "<freed string>";
        let cell = self.cell();
        cell.header.word.set(0);
        cell.bytes.set(TEXT.as_ptr());
        cell.length.set(TEXT.len() as u32);
        cell.memo.set(0);
    }

    /// The string's own reference to its buffer, which only [`release`](Self::release) may drop.
    #[inline]
    fn buffer(self) -> Option<ManuallyDrop<Rc<Buffer>>> {
        // SAFETY: `buffered` wrote a pointer from `Rc::into_raw` when it set the flag, and the collector clears the flag
        // when it releases the string.
        let reference = || unsafe { Rc::from_raw(self.tail::<*const Buffer>().read()) };
        self.cell().header.has(HAS_BUFFER).then(|| ManuallyDrop::new(reference()))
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
        let may_match = || self.len() > 1 && self.as_bytes().first() == other.as_bytes().first();
        Value::from(*self).is((*other).into()) || may_match() && self.text() == other.text()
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
    assert!(offset_of!(StringCell, memo) == cell::STRING_NAME as usize && IS_ASCII == cell::IS_ASCII);
};
