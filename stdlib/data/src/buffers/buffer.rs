//! One buffer: its bytes, its position, and what happens at its end.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use gimlet_vm::{Context, EffectClass, Error, FromValue, HandleKind, Heap, ParameterType, Result, Value};

use crate::table::Resource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferKind {
    Fixed,
    Grow,
    Wrap,
    /// Fixed, and only for bytes.
    Fast,
    Vertex,
}

impl FromValue<'_> for BufferKind {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        let kinds = [Self::Fixed, Self::Grow, Self::Wrap, Self::Fast, Self::Vertex];
        let kind = kinds.get(value.to_int64()? as usize).copied();
        kind.ok_or_else(|| Error::expected("`buffer_fixed`, `buffer_grow`, `buffer_wrap` or `buffer_fast`", value))
    }
}

pub struct Buffer {
    bytes: Vec<u8>,
    pub(super) kind: BufferKind,
    pub(super) alignment: usize,
    pub(super) position: usize,
    /// How far it has been written to.
    pub(super) used: usize,
    /// The size of all buffers together.
    total: Rc<Cell<usize>>,
}

impl Resource for Buffer {
    const KIND: HandleKind = HandleKind::Buffer;
}

impl Buffer {
    pub(super) fn empty(kind: BufferKind, alignment: usize, total: Rc<Cell<usize>>) -> Self {
        total.set(total.get() + size_of::<Self>());
        Self { bytes: Vec::new(), kind, alignment: alignment.max(1), position: 0, used: 0, total }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// The bytes that are worth saving: all of them, unless the buffer has spare room from growing.
    pub fn contents(&self) -> &[u8] {
        if self.kind == BufferKind::Grow { &self.bytes[..self.used] } else { &self.bytes }
    }

    /// As much of a range as the buffer has. A negative size means all of it.
    pub fn range(&self, offset: i64, size: i64) -> Cow<'_, [u8]> {
        let size = usize::try_from(size).map_or(self.size(), |size| size.min(self.size()));
        let (before, after) = self.bytes.split_at(self.place(offset));
        match after.get(..size) {
            None if self.kind == BufferKind::Wrap => [after, &before[..size - after.len()]].concat().into(),
            within => within.unwrap_or(after).into(),
        }
    }

    /// Copies bytes in. A grow buffer makes room, a wrap buffer goes round, and any other takes what fits.
    pub fn store(&mut self, heap: &Heap, offset: usize, bytes: &[u8]) -> Result<()> {
        let end = offset.saturating_add(bytes.len());
        if self.kind == BufferKind::Grow && end > self.size() {
            self.resize(heap, end)?;
        }
        self.overwrite(offset, bytes);
        Ok(())
    }

    pub fn resize(&mut self, heap: &Heap, size: usize) -> Result<()> {
        let total = (self.total.get() - self.size()).saturating_add(size);
        heap.check_size(size)?;
        heap.check_total(total)?;
        self.total.set(total);
        self.bytes.resize(size, 0);
        self.bytes.shrink_to(size * 2);
        self.position = self.position.min(size);
        self.used = self.used.min(size);
        Ok(())
    }

    /// Where an offset falls in the buffer, whose end is a place too.
    pub(super) fn place(&self, offset: i64) -> usize {
        let size = self.size() as i64;
        let wraps = self.kind == BufferKind::Wrap && size > 0 && offset != size;
        (if wraps { offset.rem_euclid(size) } else { offset.clamp(0, size) }) as usize
    }

    /// Whether `count` bytes from an offset are inside the buffer as it is.
    #[inline]
    pub(super) fn has_room(&self, offset: usize, count: usize) -> bool {
        offset.saturating_add(count) <= self.size() || self.kind == BufferKind::Wrap && count <= self.size()
    }

    /// Where the next value is read or written.
    #[inline]
    pub(super) fn aligned_position(&self) -> usize {
        if self.alignment == 1 { self.position } else { self.position.next_multiple_of(self.alignment) }
    }

    /// Moves to the end of a value that has been read or written.
    #[inline]
    pub(super) fn advance_to(&mut self, end: usize) {
        self.position = if self.kind == BufferKind::Wrap { end.checked_rem(self.size()).unwrap_or(0) } else { end };
    }

    /// Writes at the position and moves past, or says that there is no room.
    #[inline]
    pub(crate) fn write(&mut self, heap: &Heap, bytes: &[u8]) -> Result<bool> {
        let start = self.aligned_position();
        if !self.has_room(start, bytes.len()) {
            if self.kind != BufferKind::Grow {
                return Ok(false);
            }
            let mut size = self.size().max(2) * 2;
            while size < start + bytes.len() {
                size *= 2;
            }
            self.resize(heap, size)?;
        }
        self.overwrite(start, bytes);
        self.advance_to(start + bytes.len());
        Ok(true)
    }

    /// Reads text up to a zero byte or the end, and moves past it.
    pub(crate) fn read_text(&mut self) -> Cow<'_, [u8]> {
        let start = self.aligned_position();
        let end = start + self.text_at(start).len() + 1;
        self.advance_to(if self.kind == BufferKind::Wrap { end } else { end.min(self.size()) });
        self.text_at(start)
    }

    pub(super) fn text_at(&self, offset: usize) -> Cow<'_, [u8]> {
        let (before, after) = self.bytes.split_at(self.place(offset as i64));
        let text = until_zero(after);
        let goes_round = self.kind == BufferKind::Wrap && text.len() == after.len();
        if goes_round { [text, until_zero(before)].concat().into() } else { text.into() }
    }

    /// Copies bytes in without changing the size.
    #[inline]
    pub(super) fn overwrite(&mut self, offset: usize, bytes: &[u8]) {
        match self.bytes.get_mut(offset..offset.saturating_add(bytes.len())) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.used = self.used.max(offset + bytes.len());
            }
            None => self.overwrite_at_end(offset, bytes),
        }
    }

    fn overwrite_at_end(&mut self, offset: usize, bytes: &[u8]) {
        let size = self.size();
        let wraps = self.kind == BufferKind::Wrap && size > 0;
        let start = if wraps { offset % size } else { offset };
        let count = if wraps { bytes.len() } else { size.saturating_sub(start) };
        for (step, &byte) in bytes.iter().take(count).enumerate() {
            let index = (start + step) % size;
            self.bytes[index] = byte;
            self.used = self.used.max(index + 1);
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.size() - size_of::<Self>());
    }
}

fn until_zero(bytes: &[u8]) -> &[u8] {
    std::ffi::CStr::from_bytes_until_nul(bytes).map_or(bytes, |text| text.to_bytes())
}
