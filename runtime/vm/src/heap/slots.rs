//! A growable run of values: the body of an array or a struct. It starts inside the cell and moves out if it must.

use std::alloc::{Layout, alloc, dealloc, handle_alloc_error, realloc};
use std::cell::Cell;
use std::ptr::NonNull;

use super::Heap;
use super::cell::{HAS_BUFFER, Header, Kind};
use super::pool::{SIZES, class_for};
use crate::{Result, Value};

#[repr(C)]
pub(super) struct Slots {
    pub(super) header: Header,
    pub(super) start: Cell<*mut Value>,
    pub(super) length: Cell<u32>,
    pub(super) capacity: Cell<u32>,
}

const VALUE: usize = size_of::<Value>();

fn layout(capacity: usize) -> Layout {
    // SAFETY: a capacity fits in 32 bits, so the size cannot overflow.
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
        if self.header.has(HAS_BUFFER) { self.capacity.get() as usize * VALUE } else { 0 }
    }

    /// Empties the run, and frees its buffer if it has one.
    pub(super) fn release(&self) {
        if self.buffer_size() > 0 {
            // SAFETY: `grow` allocated the buffer with this layout.
            unsafe { dealloc(self.start.get().cast(), layout(self.capacity.get() as usize)) };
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
        self.check_size(if length > i32::MAX as usize { usize::MAX } else { length * VALUE })?;
        let old = slots.capacity.get() as usize;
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
