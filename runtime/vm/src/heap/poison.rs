//! Poisoning dead cells so that using a value that was not kept alive fails loudly. It follows each whole collection
//! under stress, and in a debug build.
//!
//! A poisoned cell is still a valid object of its type, but an empty one with the mark [`FREED`]. The collector panics if
//! anything but a stale register leads to one.

use std::ptr::NonNull;

use super::cell::{Header, Kind, Wide};
use super::{Array, Heap, Method, Str, Struct};

/// The mark of a cell that has never been used.
pub(super) const UNUSED: u8 = 0;
/// The mark of a poisoned cell. No collection has it for its own.
pub(super) const FREED: u8 = u8::MAX;

/// Under stress the allocator goes back to dead cells only after this many collections, so that they stay poisoned a while.
pub(super) const QUARANTINE: u64 = 64;

impl Heap {
    /// A whole collection must just have ended, so that no dead cell has a buffer.
    pub(super) fn poison_dead_cells(&self) {
        for page in self.pools.cells_by_page() {
            // SAFETY: the cells are inside a page, and all zeros is a valid header.
            let headers = page.map(|cell| (cell, unsafe { cell.as_ref() }));
            // A page is filled from its start.
            for (cell, header) in headers.take_while(|(_, header)| header.mark.get() != UNUSED) {
                if header.mark.get() != FREED && !self.collector.may_be_alive(header) {
                    header.mark.set(FREED);
                    poison(cell, header.kind);
                }
            }
        }
    }
}

fn poison(cell: NonNull<Header>, kind: Kind) {
    let address = cell.as_ptr() as usize;
    // SAFETY: the kind is from the cell's own header.
    unsafe {
        match kind {
            Kind::String => Str::from_address(address).poison(),
            Kind::Array => Array::from_address(address).cell().release(),
            Kind::Struct => Struct::from_address(address).release(),
            Kind::Method => Method::from_address(address).poison(),
            Kind::Wide => Wide::from_address(address).poison(),
        }
    }
}

#[cold]
#[inline(never)]
pub(super) fn used_after_free(kind: Kind) -> ! {
    panic!("a value was used after the collector had freed it ({kind:?})")
}
