//! Finds the boxes near a place without looking at the others.
//!
//! Boxes are kept in grids of several cell sizes, each in the finest grid whose cells are as large as it is, so it
//! touches at most four cells. A grid has no edges: its cells share a table of buckets that grows with the number of
//! boxes, and each bucket is a doubly linked list. Adding, moving and removing take constant time and a search allocates
//! nothing.

use std::ops::ControlFlow;

use crate::Rect;

/// Cells are 16 pixels wide in the finest grid, and four times as wide in each after it.
const FINEST_SHIFT: u32 = 4;
const SHIFT_PER_GRID: u32 = 2;
/// Enough for the coarsest grid to hold anything within [`FURTHEST`] in two cells each way.
const GRIDS: usize = 14;
/// Coordinates beyond this are filed as if they were here.
const FURTHEST: f32 = (1 << 29) as f32;
const BUCKETS_PER_BOX: usize = 4;
/// With no more boxes than this in the index, testing each is quicker than working out cells.
const FEW_BOXES: usize = 6;
const NONE: u32 = u32::MAX;

/// A set of boxes, each under a key. Keys should be small, as they index a table.
#[derive(Debug, Default)]
pub struct SpatialIndex {
    entries: Vec<Entry>,
    free_entries: Vec<u32>,
    entry_of_key: Vec<u32>,
    grids: [Grid; GRIDS],
    /// One bit for each grid that holds something.
    grids_in_use: u32,
}

/// A box and its places in up to four buckets. A link is an entry's number times four, plus the corner it stands for.
#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Rect,
    key: u32,
    place: Place,
    next: [u32; 4],
    previous: [u32; 4],
}

/// The cells that a box is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    column: i32,
    row: i32,
    grid: u8,
    /// Bit 0 is set if the box reaches into the next column, and bit 1 for the next row.
    spill: u8,
}

#[derive(Debug, Default)]
struct Grid {
    /// The first link of each bucket. The length is a power of two.
    buckets: Vec<u32>,
    /// A bit for each bucket that is not empty. It stays in the processor's cache, which the buckets may not.
    occupied: Vec<u64>,
    /// How many buckets apart a cell is from the one below it.
    stride: i32,
    boxes: usize,
}

/// A range of pixels or cells, both ends included.
#[derive(Clone, Copy)]
struct Span {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl SpatialIndex {
    /// Adds a box or moves it. An empty one, which can touch nothing, is removed.
    #[inline]
    pub fn set(&mut self, key: u32, bounds: Rect) {
        if bounds.is_empty() {
            return self.remove(key);
        }
        let place = Place::of(bounds);
        match self.entry_of(key) {
            Some(number) if self.entries[number].place == place => self.entries[number].bounds = bounds,
            Some(number) => {
                self.withdraw(number);
                self.file(number, bounds, place);
            }
            None => {
                let number = self.new_entry(key, place);
                self.file(number, bounds, place);
            }
        }
    }

    pub fn remove(&mut self, key: u32) {
        let Some(number) = self.entry_of(key) else { return };
        self.withdraw(number);
        self.entry_of_key[key as usize] = NONE;
        self.free_entries.push(number as u32);
    }

    /// Visits each box that intersects `area` once, until `visit` breaks. The order depends only on the calls made.
    #[inline(always)]
    pub fn search<B>(&self, area: Rect, mut visit: impl FnMut(u32, Rect) -> ControlFlow<B>) -> ControlFlow<B> {
        if area.is_empty() {
            return ControlFlow::Continue(());
        }
        if self.entries.len() <= FEW_BOXES {
            return self.scan(area, self.grids_in_use, &mut visit);
        }
        let (pixels, mut grids_left) = (Span::of(area), self.grids_in_use);
        while grids_left != 0 {
            let grid = grids_left.trailing_zeros();
            grids_left &= grids_left - 1;
            let cells = pixels.in_grid(grid);
            if (cells.right - cells.left) | (cells.bottom - cells.top) > 1 {
                self.search_widely(grid, cells, area, &mut visit)?;
                continue;
            }
            // Most searches cover up to four cells, and most cells are empty. Reading all four before looking at any
            // leaves the processor one branch to guess in place of several.
            let grid = &self.grids[grid as usize];
            let mut occupied = grid.occupied_corners(cells);
            while occupied != 0 {
                let corner = occupied.trailing_zeros() as i32;
                self.search_cell(
                    grid,
                    (cells.left + (corner & 1), cells.top + (corner >> 1)),
                    cells,
                    area,
                    &mut visit,
                )?;
                occupied &= occupied - 1;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn search_widely<B>(
        &self,
        grid: u32,
        cells: Span,
        area: Rect,
        visit: &mut impl FnMut(u32, Rect) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if cells.count() > self.entries.len() as u64 {
            return self.scan(area, 1 << grid, visit);
        }
        let mut all =
            (cells.top..=cells.bottom).flat_map(|row| (cells.left..=cells.right).map(move |column| (column, row)));
        all.try_for_each(|cell| self.search_cell(&self.grids[grid as usize], cell, cells, area, visit))
    }

    #[inline(always)]
    fn search_cell<B>(
        &self,
        grid: &Grid,
        (column, row): (i32, i32),
        cells: Span,
        area: Rect,
        visit: &mut impl FnMut(u32, Rect) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut link = grid.buckets[grid.bucket(column, row)];
        while let Some(entry) = self.entries.get(link as usize / 4) {
            let corner = link as usize % 4;
            // A box is reported from the first cell it shares with the area, and not from a cell that merely shares
            // this bucket.
            let first_shared = (entry.place.column.max(cells.left), entry.place.row.max(cells.top));
            if entry.bounds.intersects(area)
                & ((column, row) == first_shared)
                & ((column, row) == entry.place.cell(corner))
            {
                visit(entry.key, entry.bounds)?;
            }
            link = entry.next[corner];
        }
        ControlFlow::Continue(())
    }

    /// Tests every box in some of the grids.
    #[inline(never)]
    fn scan<B>(&self, area: Rect, grids: u32, visit: &mut impl FnMut(u32, Rect) -> ControlFlow<B>) -> ControlFlow<B> {
        let wanted =
            |entry: &&Entry| entry.is_filed() && grids >> entry.place.grid & 1 == 1 && entry.bounds.intersects(area);
        self.entries.iter().filter(wanted).try_for_each(|entry| visit(entry.key, entry.bounds))
    }

    #[inline]
    fn entry_of(&self, key: u32) -> Option<usize> {
        self.entry_of_key.get(key as usize).filter(|&&number| number != NONE).map(|&number| number as usize)
    }

    fn new_entry(&mut self, key: u32, place: Place) -> usize {
        let number = self.free_entries.pop().unwrap_or_else(|| {
            self.entries.push(Entry { bounds: Rect::default(), key, place, next: [NONE; 4], previous: [NONE; 4] });
            self.entries.len() as u32 - 1
        });
        if self.entry_of_key.len() <= key as usize {
            self.entry_of_key.resize(key as usize + 1, NONE);
        }
        self.entry_of_key[key as usize] = number;
        self.entries[number as usize].key = key;
        number as usize
    }

    fn file(&mut self, number: usize, bounds: Rect, place: Place) {
        let grid = &mut self.grids[usize::from(place.grid)];
        grid.boxes += 1;
        self.grids_in_use |= 1 << place.grid;
        if grid.boxes * BUCKETS_PER_BOX > grid.buckets.len() {
            self.grow(place.grid);
        }
        (self.entries[number].bounds, self.entries[number].place) = (bounds, place);
        self.link(number);
    }

    #[cold]
    fn grow(&mut self, which: u8) {
        let grid = &mut self.grids[usize::from(which)];
        let size = (grid.buckets.len() * 2).max(64);
        (grid.buckets, grid.occupied) = (vec![NONE; size], vec![0; size / 64]);
        // Near the side of a square, and odd, so that tall, wide and square rooms all spread over the whole table.
        grid.stride = (size.isqrt() as i32 * 9 / 8) | 1;
        for number in 0..self.entries.len() {
            if self.entries[number].is_filed() && self.entries[number].place.grid == which {
                self.link(number);
            }
        }
    }

    fn link(&mut self, number: usize) {
        let place = self.entries[number].place;
        let grid = &mut self.grids[usize::from(place.grid)];
        for corner in place.corners() {
            let (column, row) = place.cell(corner);
            let (bucket, link) = (grid.bucket(column, row), (number * 4 + corner) as u32);
            let next = grid.replace_first(bucket, link);
            (self.entries[number].previous[corner], self.entries[number].next[corner]) = (NONE, next);
            if let Some(after) = self.entries.get_mut(next as usize / 4) {
                after.previous[next as usize % 4] = link;
            }
        }
    }

    fn withdraw(&mut self, number: usize) {
        let place = self.entries[number].place;
        let grid = &mut self.grids[usize::from(place.grid)];
        for corner in place.corners() {
            let (previous, next) = (self.entries[number].previous[corner], self.entries[number].next[corner]);
            if let Some(before) = self.entries.get_mut(previous as usize / 4) {
                before.next[previous as usize % 4] = next;
            } else {
                let (column, row) = place.cell(corner);
                let bucket = grid.bucket(column, row);
                grid.replace_first(bucket, next);
            }
            if let Some(after) = self.entries.get_mut(next as usize / 4) {
                after.previous[next as usize % 4] = previous;
            }
        }
        self.entries[number].bounds = Rect::default();
        grid.boxes -= 1;
        if grid.boxes == 0 {
            self.grids_in_use &= !(1 << place.grid);
        }
    }
}

impl Entry {
    #[inline]
    fn is_filed(&self) -> bool {
        !self.bounds.is_empty()
    }
}

impl Place {
    #[inline]
    fn of(bounds: Rect) -> Self {
        let pixels = Span::of(bounds);
        // A box on a fraction touches one pixel more than its size, and still fits in two cells.
        let size = (pixels.right - pixels.left).max(pixels.bottom - pixels.top).max(1) as u32;
        let grid = (u32::BITS - (size - 1).leading_zeros()).saturating_sub(FINEST_SHIFT).div_ceil(SHIFT_PER_GRID);
        let cells = pixels.in_grid(grid);
        let spill = u8::from(cells.right > cells.left) | u8::from(cells.bottom > cells.top) << 1;
        Self { column: cells.left, row: cells.top, grid: grid as u8, spill }
    }

    fn corners(self) -> impl Iterator<Item = usize> {
        (0..4).filter(move |corner| corner & !usize::from(self.spill) == 0)
    }

    #[inline]
    fn cell(self, corner: usize) -> (i32, i32) {
        (self.column + (corner & 1) as i32, self.row + (corner >> 1) as i32)
    }
}

impl Grid {
    /// A bit for each of up to two by two cells whose bucket is not empty, in reading order.
    #[inline(always)]
    fn occupied_corners(&self, cells: Span) -> u64 {
        let bit = |across: i32, down: i32| {
            let bucket = self.bucket(cells.left + across, cells.top + down);
            self.occupied[bucket / 64] >> (bucket % 64) & 1
        };
        let (is_wide, is_tall) = ((cells.right - cells.left) as u64, (cells.bottom - cells.top) as u64);
        bit(0, 0) | (bit(1, 0) & is_wide) << 1 | (bit(0, 1) & is_tall) << 2 | (bit(1, 1) & is_wide & is_tall) << 3
    }

    #[inline]
    fn replace_first(&mut self, bucket: usize, link: u32) -> u32 {
        let word = &mut self.occupied[bucket / 64];
        *word = *word & !(1 << (bucket % 64)) | u64::from(link != NONE) << (bucket % 64);
        std::mem::replace(&mut self.buckets[bucket], link)
    }

    #[inline]
    fn bucket(&self, column: i32, row: i32) -> usize {
        row.wrapping_mul(self.stride).wrapping_add(column) as usize & (self.buckets.len() - 1)
    }
}

impl Span {
    /// The pixels that a box which is not empty touches.
    #[inline(always)]
    fn of(bounds: Rect) -> Self {
        // Adding this leaves the nearest whole number in the low bits. That and a correction are several times quicker
        // than `floor`, a library call on plain x86-64, or a conversion, which must saturate.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        let pixel = |at: f32, is_excluded: bool| {
            let at = f64::from(at.clamp(-FURTHEST, FURTHEST));
            let (shifted, nearest) = ((at + ROUNDER).to_bits() as i32, at + ROUNDER - ROUNDER);
            shifted - i32::from(if is_excluded { nearest >= at } else { nearest > at })
        };
        let (left, top) =
            (pixel(bounds.left, false).min(FURTHEST as i32 - 1), pixel(bounds.top, false).min(FURTHEST as i32 - 1));
        Self { left, top, right: pixel(bounds.right, true).max(left), bottom: pixel(bounds.bottom, true).max(top) }
    }

    #[inline]
    fn in_grid(self, grid: u32) -> Self {
        let shift = FINEST_SHIFT + grid * SHIFT_PER_GRID;
        Self {
            left: self.left >> shift,
            top: self.top >> shift,
            right: self.right >> shift,
            bottom: self.bottom >> shift,
        }
    }

    #[inline]
    fn count(self) -> u64 {
        (self.right - self.left + 1) as u64 * (self.bottom - self.top + 1) as u64
    }
}
