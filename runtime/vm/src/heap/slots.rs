//! A growable run of values: the body of an array or a struct. It starts inside the cell and moves out if it must.
//!
//! An array's buffer may have a gap before its first value, so that adding and removing at the front move nothing else.
//! `start` and `capacity` leave the gap out, so only this module knows of it.

use std::alloc::{Layout, alloc, dealloc, handle_alloc_error, realloc};
use std::cell::Cell;
use std::ptr::NonNull;

use super::Heap;
use super::cell::{HAS_BUFFER, Header, Kind};
use super::pool::{SIZES, class_for};
use crate::{Result, Value};

/// Values follow it in the cell, so it is padded to their alignment even where a pointer has four bytes.
#[repr(C, align(8))]
pub(super) struct Slots {
    pub(super) header: Header,
    pub(super) start: Cell<*mut Value>,
    pub(super) length: Cell<u32>,
    pub(super) capacity: Cell<u32>,
}

const VALUE: usize = size_of::<Value>();
const _: () = assert!(size_of::<Slots>().is_multiple_of(align_of::<Value>()) && size_of::<Slots>() + VALUE <= SIZES[0]);

/// Of an array: the length of its gap is kept where its values were before they moved out of the cell.
const HAS_GAP: u8 = 2;

fn layout(capacity: usize) -> Layout {
    // SAFETY: `grow` asks for at most twice what `check_size` allows, which is far below `isize::MAX` bytes.
    unsafe { Layout::from_size_align_unchecked(capacity * VALUE, align_of::<Value>()) }
}

impl Slots {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.length.get() as usize
    }

    /// The values. The slice must not be kept across anything that may change the length.
    #[inline]
    pub(super) fn values(&self) -> &[Cell<Value>] {
        // SAFETY: `start` points at `length` initialised values, and `Cell<Value>` has the layout of `Value`.
        unsafe { std::slice::from_raw_parts(self.start.get().cast(), self.len()) }
    }

    #[inline]
    pub(super) fn has_room(&self) -> bool {
        self.length.get() < self.capacity.get()
    }

    /// # Safety
    /// There must be room, and the caller applies the write barrier.
    #[inline]
    pub(super) unsafe fn push_within_capacity(&self, value: Value) {
        // SAFETY: the caller has checked the capacity.
        unsafe { self.start.get().add(self.len()).write(value) };
        self.length.set(self.length.get() + 1);
    }

    pub(super) fn buffer_size(&self) -> usize {
        if self.header.has(HAS_BUFFER) { (self.gap() + self.capacity.get() as usize) * VALUE } else { 0 }
    }

    /// How many values would fit before the first.
    pub(super) fn gap(&self) -> usize {
        let has_gap = self.header.kind == Kind::Array && self.header.has(HAS_GAP);
        // SAFETY: `set_gap` wrote it when it set the flag.
        if has_gap { unsafe { self.gap_field().read() } } else { 0 }
    }

    /// Moves the start of the run within its buffer. The end of the run stays where it is, and no value moves.
    ///
    /// # Safety
    /// This must be an array with a buffer, and the new start must not be past the end of the run. The caller writes any
    /// values that the run gains.
    pub(super) unsafe fn set_gap(&self, gap: usize) {
        let shift = gap as isize - self.gap() as isize;
        // SAFETY: the new start is inside the buffer, and the cell's own room for values is not in use.
        unsafe {
            self.start.set(self.start.get().offset(shift));
            self.gap_field().write(gap);
        }
        self.header.set(HAS_GAP, true);
        self.length.set((self.len() as isize - shift) as u32);
        self.capacity.set((self.capacity.get() as isize - shift) as u32);
    }

    /// Every class of cell has room for at least one value after the fixed fields.
    fn gap_field(&self) -> *mut usize {
        (std::ptr::from_ref(self) as usize + size_of::<Self>()) as *mut usize
    }

    /// Moves the values to the start of the buffer.
    fn close_gap(&self) {
        let (gap, length) = (self.gap(), self.length.get());
        if gap > 0 {
            // SAFETY: only an array with a buffer has a gap, and both ranges are inside that buffer.
            unsafe {
                self.set_gap(0);
                self.start.get().copy_from(self.start.get().add(gap), length as usize);
            }
            self.length.set(length);
        }
    }

    /// Empties the run, and frees its buffer if it has one.
    pub(super) fn release(&self) {
        if self.buffer_size() > 0 {
            // SAFETY: `grow` allocated the buffer, gap included, with this layout.
            unsafe { dealloc(self.start.get().sub(self.gap()).cast(), layout(self.buffer_size() / VALUE)) };
        }
        if self.header.kind == Kind::Array {
            self.header.set(HAS_GAP, false);
        }
        self.start.set(NonNull::dangling().as_ptr());
        self.length.set(0);
        self.capacity.set(0);
    }
}

impl Heap {
    /// Makes an empty run, with room for `capacity` values if that many fit in a cell.
    #[inline(always)]
    pub(super) fn allocate_slots(&mut self, kind: Kind, capacity: usize, flags: u8, word: u32) -> NonNull<Slots> {
        let class = class_for(capacity.saturating_mul(VALUE).saturating_add(size_of::<Slots>())).unwrap_or(0);
        let cell = self.allocate(kind, class, flags, word).cast::<Slots>();
        // SAFETY: every class is larger than `Slots`, and the rest of the cell is the inline storage.
        unsafe {
            let slots = cell.as_ref();
            slots.start.set(cell.add(1).cast().as_ptr());
            slots.length.set(0);
            slots.capacity.set(((SIZES[class] - size_of::<Slots>()) / VALUE) as u32);
        }
        cell
    }

    #[inline]
    pub(super) fn reserve(&mut self, slots: &Slots, length: usize) -> Result<()> {
        if length <= slots.capacity.get() as usize { Ok(()) } else { self.grow(slots, length) }
    }

    #[inline]
    pub(super) fn push_slot(&mut self, slots: &Slots, value: Value) -> Result<()> {
        self.reserve(slots, slots.len() + 1)?;
        self.collector.barrier(value);
        // SAFETY: room was just made.
        unsafe { slots.push_within_capacity(value) };
        Ok(())
    }

    #[inline(never)]
    fn grow(&mut self, slots: &Slots, length: usize) -> Result<()> {
        self.check_size(if length > i32::MAX as usize { usize::MAX } else { length.saturating_mul(VALUE) })?;
        // The values that were removed to make such a gap have paid for closing it.
        let is_gap_large = slots.gap() >= slots.len();
        slots.close_gap();
        let old = slots.capacity.get() as usize;
        if is_gap_large && length <= old {
            return Ok(());
        }
        let capacity = length.max((old * 2).min(i32::MAX as usize)).max(4);
        // SAFETY: the layouts are not empty, and the old one is what this function last allocated.
        let start = unsafe {
            if slots.buffer_size() > 0 {
                realloc(slots.start.get().cast(), layout(old), capacity * VALUE).cast::<Value>()
            } else {
                let start = alloc(layout(capacity)).cast::<Value>();
                if !start.is_null() {
                    start.copy_from_nonoverlapping(slots.start.get(), slots.len());
                }
                start
            }
        };
        if start.is_null() {
            handle_alloc_error(layout(capacity));
        }
        self.charge(capacity * VALUE - slots.buffer_size());
        self.collector.note_buffer(&slots.header);
        slots.start.set(start);
        slots.capacity.set(capacity as u32);
        Ok(())
    }
}

#[cfg(feature = "jit")]
const _: () = {
    use std::mem::offset_of;

    use gimlet_jit::layout::cell;
    assert!(
        offset_of!(Slots, header.flags) == cell::FLAGS as usize
            && offset_of!(Slots, header.word) == cell::WORD as usize
    );
    assert!(offset_of!(Slots, start) == cell::START as usize && offset_of!(Slots, length) == cell::LENGTH as usize);
    assert!(offset_of!(Slots, capacity) == cell::CAPACITY as usize);
};
