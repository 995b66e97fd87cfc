//! Allocation: one pool of pages for each type and size of cell.
//!
//! There is no sweep and no free list. A pool walks through its pages and takes the next cell that the last collection
//! did not mark, passing over pages that were nearly full.

use std::alloc::{Layout, alloc_zeroed, dealloc, handle_alloc_error};
use std::cell::Cell;
use std::ptr::NonNull;

use super::Heap;
use super::cell::{HAS_BUFFER, Header, Kind};

/// The sizes of cell, in bytes.
pub(super) const SIZES: [usize; 8] = [32, 48, 64, 96, 128, 192, 256, 384];
const KINDS: usize = 5;

const PAGE: usize = 32 << 10;
/// A page starts with a count of the cells marked in it, padded to a cache line.
const PAGE_HEADER: usize = 64;
/// Pages are taken from the system in chunks, because aligning each alone wastes as much again.
const CHUNK: Layout = match Layout::from_size_align(32 * PAGE, 16) {
    Ok(layout) => layout,
    Err(_) => unreachable!(),
};

/// The smallest class of cell that holds `bytes`.
#[inline]
pub(super) fn class_for(bytes: usize) -> Option<usize> {
    const LARGEST: usize = SIZES[SIZES.len() - 1];
    const CLASSES: [u8; LARGEST / 16 + 1] = {
        let mut classes = [0; LARGEST / 16 + 1];
        let (mut sixteens, mut class) = (0, 0);
        while sixteens < classes.len() {
            class += (SIZES[class] < sixteens * 16) as usize;
            classes[sixteens] = class as u8;
            sixteens += 1;
        }
        classes
    };
    CLASSES.get(bytes.div_ceil(16)).map(|&class| usize::from(class) % SIZES.len())
}

pub(super) struct Pools {
    pools: [[Pool; SIZES.len()]; KINDS],
    chunks: Vec<NonNull<u8>>,
    unused: Vec<Page>,
}

#[derive(Default)]
struct Pool {
    next: usize,
    end: usize,
    pages: Vec<Page>,
    /// Pages not yet walked since the last collection, each with about how many bytes it has free.
    available: Vec<(Page, usize)>,
}

#[derive(Clone, Copy)]
struct Page(usize);

impl Page {
    fn cells(self, size: usize) -> impl Iterator<Item = NonNull<Header>> {
        let addresses = (self.0 + PAGE_HEADER..=self.0 + PAGE - size).step_by(size);
        addresses.filter_map(|address| NonNull::new(address as *mut Header))
    }

    fn marked<'a>(self) -> &'a Cell<u32> {
        // SAFETY: a page is mapped while its heap lives, and its first bytes are this count.
        unsafe { &*(self.0 as *const Cell<u32>) }
    }
}

/// Counts a newly marked cell towards its page.
#[inline]
pub(super) fn count_marked(header: &Header) {
    let marked = Page(std::ptr::from_ref(header) as usize & !(PAGE - 1)).marked();
    marked.set(marked.get() + 1);
}

impl Pools {
    pub(super) fn new() -> Self {
        Self { pools: Default::default(), chunks: Vec::new(), unused: Vec::new() }
    }

    /// Starts every pool on its pages again, now that a collection has ended.
    pub(super) fn rewind(&mut self) {
        for (pool, size) in self.pools.iter_mut().flat_map(|pools| pools.iter_mut().zip(SIZES)) {
            (pool.next, pool.end) = (0, 0);
            pool.available.clear();
            for &page in pool.pages.iter().rev() {
                let free = (PAGE - PAGE_HEADER).saturating_sub(page.marked().take() as usize * size);
                if free > PAGE / 8 {
                    pool.available.push((page, free));
                }
            }
        }
    }

    /// Ends a collection without going back to the cells that it found dead.
    pub(super) fn forget_marked_counts(&self) {
        self.pools.iter().flatten().flat_map(|pool| &pool.pages).for_each(|page| page.marked().set(0));
    }

    /// Every cell of every page that a pool has, used or not.
    pub(super) fn cells_by_page(&self) -> impl Iterator<Item = impl Iterator<Item = NonNull<Header>>> {
        let pools = self.pools.iter().flat_map(|pools| pools.iter().zip(SIZES));
        pools.flat_map(|(pool, size)| pool.pages.iter().map(move |page| page.cells(size)))
    }

    fn unused_page(&mut self) -> Page {
        loop {
            if let Some(page) = self.unused.pop() {
                return page;
            }
            // SAFETY: the layout is not empty.
            let chunk = NonNull::new(unsafe { alloc_zeroed(CHUNK) }).unwrap_or_else(|| handle_alloc_error(CHUNK));
            let start = chunk.as_ptr() as usize;
            self.chunks.push(chunk);
            let pages = start.div_ceil(PAGE)..(start + CHUNK.size()) / PAGE;
            self.unused.extend(pages.rev().map(|page| Page(page * PAGE)));
        }
    }
}

impl Drop for Pools {
    fn drop(&mut self) {
        for chunk in &self.chunks {
            // SAFETY: `unused_page` allocated it with this layout.
            unsafe { dealloc(chunk.as_ptr(), CHUNK) };
        }
    }
}

impl Heap {
    /// Takes a cell and writes its header. The caller writes the rest before the next safe point.
    #[inline(always)]
    pub(super) fn allocate(&mut self, kind: Kind, class: usize, flags: u8, word: u32) -> NonNull<Header> {
        loop {
            let pool = &mut self.pools.pools[kind as usize][class];
            if pool.next >= pool.end {
                self.next_page(kind, class);
                continue;
            }
            let cell = pool.next as *mut Header;
            pool.next += SIZES[class];
            // SAFETY: the cell is inside a page, and all zeros is a valid header.
            unsafe {
                if !self.collector.may_be_alive(&*cell) && !(*cell).has(HAS_BUFFER) {
                    let mark = Cell::new(self.collector.mark_of_new_cells());
                    cell.write(Header { mark, kind, class: class as u8, flags: flags.into(), word: word.into() });
                    return NonNull::new_unchecked(cell);
                }
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn next_page(&mut self, kind: Kind, class: usize) {
        let (page, free) = self.pools.pools[kind as usize][class].available.pop().unwrap_or_else(|| {
            let page = self.pools.unused_page();
            self.pools.pools[kind as usize][class].pages.push(page);
            (page, PAGE)
        });
        let pool = &mut self.pools.pools[kind as usize][class];
        pool.next = page.0 + PAGE_HEADER;
        pool.end = page.0 + PAGE - SIZES[class] + 1;
        self.charge(free);
    }
}
