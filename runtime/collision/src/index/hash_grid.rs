//! A set of boxes that is quick to change, and can be searched with an area of any size.
//!
//! Boxes are kept in grids of several cell sizes, each in the finest grid whose cells are about as large as it is, and
//! under the one cell that holds its top left corner. A search therefore reaches up and left by the size of the grid's
//! largest box. A grid has no edges: its cells share a table of buckets that grows with the number of boxes, and each
//! bucket is a doubly linked list. Adding, moving and removing take constant time and a search allocates nothing.

use std::ops::ControlFlow;

use glam::Vec4;

use crate::Rect;
use crate::geometry::{FURTHEST, nearest};

/// Cells are 16 pixels wide in the finest grid, and twice as wide in each after it.
const FINEST_SHIFT: u32 = 4;
/// Enough for the coarsest grid to hold anything within [`FURTHEST`]. What is beyond that is filed as if it were there.
const GRIDS: usize = 20;
/// Within these bounds, a grid has a bucket for each cell of the area that its boxes are spread over.
const BUCKETS_PER_BOX: [usize; 2] = [2, 32];
/// With no more boxes than this in the index, testing each is quicker than working out cells.
const FEW_BOXES: usize = 6;
/// A search looks at this many columns and rows of cells at once.
const WINDOW: (i32, i32) = (8, 4);
const NONE: u32 = u32::MAX;

/// A set of boxes, each under a key. Keys should be small, as they index a table.
#[derive(Debug, Default)]
pub(super) struct HashGrid {
    entries: Vec<Entry>,
    free_entries: Vec<u32>,
    entry_of_key: Vec<u32>,
    grids: [Grid; GRIDS],
    /// One bit for each grid that holds something.
    grids_in_use: u32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Empty while the entry is not filed.
    bounds: Rect,
    key: u32,
    cell: Cell,
    next: u32,
    previous: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    column: i32,
    row: i32,
    grid: u32,
}

#[derive(Debug, Default)]
struct Grid {
    /// The first entry of each bucket. The length is a power of two.
    buckets: Vec<u32>,
    /// A bit for each bucket that is not empty. It stays in the processor's cache, which the buckets may not.
    occupied: Vec<u8>,
    /// How many buckets apart a cell is from the one below it.
    stride: i32,
    /// The most pixels that any box has been wide, and high, since the grid was last empty.
    largest: (i32, i32),
    boxes: usize,
    /// The number of boxes at which the buckets are laid out again.
    capacity: usize,
}

/// A range of pixels or cells, both ends included.
#[derive(Clone, Copy)]
struct Span {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl HashGrid {
    /// Adds a box that is not empty, or moves it and gives where it was.
    #[inline(always)]
    pub fn set(&mut self, key: u32, bounds: Rect) -> Option<Rect> {
        let (pixels, old) = (Span::of(bounds), self.get(key));
        let (cell, size) = (pixels.home(), pixels.size());
        match self.entry_of(key) {
            Some(number) if self.entries[number].cell == cell => self.entries[number].bounds = bounds,
            known => self.refile(known, Entry { bounds, key, cell, next: NONE, previous: NONE }),
        }
        let largest = &mut self.grids[cell.grid as usize].largest;
        if size.0 > largest.0 || size.1 > largest.1 {
            std::hint::cold_path();
            *largest = (largest.0.max(size.0), largest.1.max(size.1));
        }
        old
    }

    pub fn remove(&mut self, key: u32) -> Option<Rect> {
        let number = self.entry_of(key)?;
        let old = self.entries[number].bounds;
        self.withdraw(number);
        self.entry_of_key[key as usize] = NONE;
        self.free_entries.push(number as u32);
        Some(old)
    }

    #[inline]
    pub fn get(&self, key: u32) -> Option<Rect> {
        self.entry_of(key).map(|number| self.entries[number].bounds)
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.entries.len() - self.free_entries.len()
    }

    /// The most boxes that it has held, which is what going through them takes time for.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    pub fn boxes(&self) -> impl Iterator<Item = (u32, Rect)> {
        self.entries.iter().filter(|entry| entry.is_filed()).map(|entry| (entry.key, entry.bounds))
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
            let (across, down) = self.grids[grid as usize].largest;
            let cells = Span { left: pixels.left - across, top: pixels.top - down, ..pixels }.in_grid(grid);
            let (columns, rows) = cells.size();
            if (columns < WINDOW.0) & (rows < WINDOW.1) {
                self.search_window(grid, cells, area, &mut visit)?;
            } else {
                self.search_widely(grid, cells, area, &mut visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The same, for a caller that seldom searches and should stay short.
    #[inline(never)]
    pub fn search_apart<B>(&self, area: Rect, visit: &mut impl FnMut(u32, Rect) -> ControlFlow<B>) -> ControlFlow<B> {
        self.search(area, visit)
    }

    #[inline(never)]
    fn search_widely<B>(
        &self,
        grid: u32,
        cells: Span,
        area: Rect,
        visit: &mut impl FnMut(u32, Rect) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if cells.count() > 4 * self.entries.len() as u64 {
            return self.scan(area, 1 << grid, visit);
        }
        for top in (cells.top..=cells.bottom).step_by(WINDOW.1 as usize) {
            for left in (cells.left..=cells.right).step_by(WINDOW.0 as usize) {
                let (right, bottom) = (cells.right.min(left + WINDOW.0 - 1), cells.bottom.min(top + WINDOW.1 - 1));
                self.search_window(grid, Span { left, top, right, bottom }, area, visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn search_window<B>(
        &self,
        grid: u32,
        cells: Span,
        area: Rect,
        visit: &mut impl FnMut(u32, Rect) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let table = &self.grids[grid as usize];
        let mut occupied = table.occupied_in(cells);
        while occupied != 0 {
            let bit = occupied.trailing_zeros() as i32;
            occupied &= occupied - 1;
            let cell = Cell { column: cells.left + bit % WINDOW.0, row: cells.top + bit / WINDOW.0, grid };
            let mut number = table.buckets[table.bucket(cell)];
            while let Some(entry) = self.entries.get(number as usize) {
                // Another cell of the search may share this bucket.
                if entry.bounds.intersects(area) && entry.cell == cell {
                    visit(entry.key, entry.bounds)?;
                }
                number = entry.next;
            }
        }
        ControlFlow::Continue(())
    }

    /// Tests every box in some of the grids.
    #[inline(never)]
    fn scan<B>(&self, area: Rect, grids: u32, visit: &mut impl FnMut(u32, Rect) -> ControlFlow<B>) -> ControlFlow<B> {
        let wanted =
            |entry: &&Entry| entry.bounds.intersects(area) && entry.is_filed() && grids >> entry.cell.grid & 1 == 1;
        self.entries.iter().filter(wanted).try_for_each(|entry| visit(entry.key, entry.bounds))
    }

    #[inline]
    fn entry_of(&self, key: u32) -> Option<usize> {
        self.entry_of_key.get(key as usize).filter(|&&number| number != NONE).map(|&number| number as usize)
    }

    /// Files an entry in place of the one that its key has.
    fn refile(&mut self, known: Option<usize>, entry: Entry) {
        let number = known.inspect(|&number| self.withdraw(number)).unwrap_or_else(|| self.make_room(entry));
        self.entries[number] = entry;
        self.grids_in_use |= 1 << entry.cell.grid;
        let grid = &mut self.grids[entry.cell.grid as usize];
        grid.boxes += 1;
        if grid.boxes > grid.capacity { self.lay_out(entry.cell.grid) } else { self.link(number) }
    }

    fn make_room(&mut self, entry: Entry) -> usize {
        let number = self.free_entries.pop().unwrap_or_else(|| {
            self.entries.push(entry);
            self.entries.len() as u32 - 1
        });
        if self.entry_of_key.len() <= entry.key as usize {
            self.entry_of_key.resize(entry.key as usize + 1, NONE);
        }
        self.entry_of_key[entry.key as usize] = number;
        number as usize
    }

    #[cold]
    fn lay_out(&mut self, grid: u32) {
        let is_member = |entry: &Entry| entry.is_filed() && entry.cell.grid == grid;
        let spread = self
            .entries
            .iter()
            .filter(|entry| is_member(entry))
            .map(|entry| Span::around(entry.cell))
            .reduce(Span::union);
        self.grids[grid as usize].resize(spread.expect("the grid has just been given a box"));
        for number in 0..self.entries.len() {
            if is_member(&self.entries[number]) {
                self.link(number);
            }
        }
    }

    #[inline]
    fn link(&mut self, number: usize) {
        let entry = &mut self.entries[number];
        let next = self.grids[entry.cell.grid as usize].replace_first(entry.cell, number as u32);
        (entry.previous, entry.next) = (NONE, next);
        if let Some(after) = self.entries.get_mut(next as usize) {
            after.previous = number as u32;
        }
    }

    #[inline]
    fn withdraw(&mut self, number: usize) {
        let Entry { cell, next, previous, .. } = self.entries[number];
        self.entries[number].bounds = Rect::default();
        let grid = &mut self.grids[cell.grid as usize];
        match self.entries.get_mut(previous as usize) {
            Some(before) => before.next = next,
            None => _ = grid.replace_first(cell, next),
        }
        if let Some(after) = self.entries.get_mut(next as usize) {
            after.previous = previous;
        }
        grid.boxes -= 1;
        if grid.boxes == 0 {
            grid.largest = (0, 0);
            self.grids_in_use &= !(1 << cell.grid);
        }
    }
}

impl Entry {
    #[inline]
    fn is_filed(&self) -> bool {
        !self.bounds.is_empty()
    }
}

impl Grid {
    /// Empties the buckets, and makes enough of them for boxes that are spread over these cells.
    fn resize(&mut self, spread: Span) {
        let [fewest, most] = BUCKETS_PER_BOX.map(|each| each * self.boxes);
        let size = (spread.count().clamp(fewest as u64, most as u64) as usize).next_power_of_two().max(64);
        (self.buckets, self.occupied, self.capacity) = (vec![NONE; size], vec![0; size / 8], self.boxes * 3 / 2);
        // Rows end to end if they fit. Otherwise near the side of a square, and odd, so that tall, wide and square
        // rooms all spread over the whole table.
        let square = size.isqrt() as i32 * 9 / 8;
        self.stride = if spread.count() <= size as u64 { square.max(spread.size().0 + 1) } else { square } | 1;
    }

    /// A bit for each cell of a window whose bucket is not empty, in reading order. Most cells are empty, and reading
    /// them all before looking at any leaves the processor one branch to guess in place of many.
    #[inline(always)]
    fn occupied_in(&self, cells: Span) -> u32 {
        let Some(last) = self.occupied.len().checked_sub(1) else { return 0 };
        let first = cells.top.wrapping_mul(self.stride).wrapping_add(cells.left);
        let row = |down: i32| {
            let bucket = first.wrapping_add(self.stride.wrapping_mul(down)) as u32 as usize;
            let bytes = [self.occupied[(bucket / 8) & last], self.occupied[(bucket / 8 + 1) & last]];
            (u16::from_le_bytes(bytes) >> (bucket % 8)) as u8
        };
        let rows = [row(0), row(1), row(2), row(3)];
        let (across, down) = cells.size();
        u32::from_le_bytes(rows) & (((2 << across) - 1) * (0x0101_0101 >> (8 * (WINDOW.1 - 1 - down))))
    }

    #[inline]
    fn replace_first(&mut self, cell: Cell, number: u32) -> u32 {
        let bucket = self.bucket(cell);
        let byte = &mut self.occupied[bucket / 8];
        let was_empty = *byte >> (bucket % 8) & 1 == 0;
        *byte = *byte & !(1 << (bucket % 8)) | u8::from(number != NONE) << (bucket % 8);
        // Writing need not wait for the bucket to come from memory, as reading would.
        let first = if was_empty { NONE } else { self.buckets[bucket] };
        self.buckets[bucket] = number;
        first
    }

    #[inline]
    fn bucket(&self, Cell { column, row, .. }: Cell) -> usize {
        row.wrapping_mul(self.stride).wrapping_add(column) as usize & (self.buckets.len() - 1)
    }
}

impl Span {
    /// The edges of a box that is not empty, rounded. Any rounding would do that keeps numbers in order.
    #[inline(always)]
    fn of(bounds: Rect) -> Self {
        let [left, top, right, bottom] = nearest(bounds.edges().max(Vec4::splat(-FURTHEST)).min(Vec4::splat(FURTHEST)));
        Self { left, top, right, bottom }
    }

    fn around(Cell { column, row, .. }: Cell) -> Self {
        Self { left: column, top: row, right: column, bottom: row }
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cell that a box of these pixels is filed under.
    #[inline]
    fn home(self) -> Cell {
        // Rounding may add a pixel to a box, which should not move it to another grid.
        let (width, height) = self.size();
        let grid = (u32::BITS - (width.max(height).max(2) - 2).leading_zeros()).saturating_sub(FINEST_SHIFT);
        let cells = self.in_grid(grid);
        Cell { column: cells.left, row: cells.top, grid }
    }

    #[inline]
    fn in_grid(self, grid: u32) -> Self {
        let shift = FINEST_SHIFT + grid;
        Self {
            left: self.left >> shift,
            top: self.top >> shift,
            right: self.right >> shift,
            bottom: self.bottom >> shift,
        }
    }

    /// The distance from the first to the last, across and down.
    #[inline]
    fn size(self) -> (i32, i32) {
        (self.right - self.left, self.bottom - self.top)
    }

    #[inline]
    fn count(self) -> u64 {
        (self.size().0 + 1) as u64 * (self.size().1 + 1) as u64
    }
}
