//! What every object in the heap has in common.

use std::cell::Cell;

use super::Heap;
use crate::{Unpacked, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Kind {
    String,
    Array,
    Struct,
    Method,
    Wide,
}

/// The first eight bytes of a cell.
#[repr(C)]
pub(crate) struct Header {
    /// The last collection that found the cell alive, or the last to have ended when it was made.
    pub(super) mark: Cell<u8>,
    pub(super) kind: Kind,
    /// The cell's size, as an index into [`SIZES`](super::pool::SIZES).
    pub(super) class: u8,
    pub(super) flags: Cell<u8>,
    /// A string's hash, an array's owner, a struct's shape or a method's function.
    pub(super) word: Cell<u32>,
}

/// The cell's contents are in a buffer outside it, which must be freed before the cell is reused.
pub(super) const HAS_BUFFER: u8 = 1;

impl Header {
    #[inline]
    pub(super) fn has(&self, flag: u8) -> bool {
        self.flags.get() & flag != 0
    }

    #[inline]
    pub(super) fn set(&self, flag: u8, on: bool) {
        self.flags.set(if on { self.flags.get() | flag } else { self.flags.get() & !flag });
    }
}

/// Declares a copyable pointer to a cell.
macro_rules! cell_pointer {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident($cell:ty);) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        $visibility struct $name(pub(super) std::ptr::NonNull<$cell>);

        impl $name {
            /// # Safety
            /// The address must be that of a cell of this type.
            #[inline]
            #[allow(dead_code, reason = "a map is never reached through a value")]
            pub(crate) unsafe fn from_address(address: usize) -> Self {
                // SAFETY: no cell is at address zero.
                Self(unsafe { std::ptr::NonNull::new_unchecked(address as *mut $cell) })
            }

            /// A number that no other living object shares.
            #[inline]
            pub fn address(self) -> usize {
                self.0.as_ptr() as usize
            }

            #[inline]
            pub(super) fn cell<'a>(self) -> &'a $cell {
                // SAFETY: a cell stays mapped and keeps its type while its heap lives, and is only changed through `Cell`s.
                unsafe { self.0.as_ref() }
            }
        }
    };
}
pub(super) use cell_pointer;

cell_pointer! {
    /// An int64 or a pointer that does not fit inside a value.
    pub(crate) struct Wide(WideCell);
}

#[repr(C)]
pub(super) struct WideCell {
    header: Header,
    number: Cell<i64>,
}

const IS_POINTER: u8 = 2;

impl Wide {
    pub(super) fn poison(self) {
        self.cell().number.set(0x0DEA_D0DE_AD0D_EAD0);
    }

    pub(crate) fn unpack(self) -> Unpacked {
        let WideCell { header, number } = self.cell();
        if header.has(IS_POINTER) { Unpacked::Pointer(number.get()) } else { Unpacked::Int64(number.get()) }
    }
}

impl Heap {
    #[inline(never)]
    pub(super) fn wide(&mut self, number: i64, is_pointer: bool) -> Value {
        let wide = Wide(self.allocate(Kind::Wide, 0, if is_pointer { IS_POINTER } else { 0 }, 0).cast());
        wide.cell().number.set(number);
        self.pin(wide).into()
    }
}
