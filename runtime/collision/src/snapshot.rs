//! Where some boxes are at one moment. When most of them move in every frame, filing all afresh costs far less than
//! keeping a [`SpatialIndex`](crate::SpatialIndex) up to date, since it takes no branch that depends on where they are.
//!
//! Each box is filed under the cell of its top left corner, so they must be of about one size. A bit for each cell says
//! whether it has any. The grid has no edges: its cells share the bits, row after row, and those share the lists.

use std::ops::ControlFlow;

use glam::{Vec4, Vec4Swizzles};

use crate::Rect;
use crate::geometry::{FURTHEST, nearest};

/// A search reads this many columns and rows of cells at once. Cells are so large that a usual search needs no more.
const WINDOW: i32 = 4;
const MOST_BITS_PER_BOX: usize = 128;
const FEWEST_BITS: usize = 1 << 10;
const LISTS_PER_BOX: usize = 4;
/// No box may be more than this many times as large as the average, or than the largest of all.
const MOST_UNEVEN: f32 = 4.0;
const LARGEST: f32 = 65536.0;
const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct Snapshot {
    entries: Vec<Entry>,
    /// The first entry of each list. Their number is a power of two.
    lists: Vec<u32>,
    /// A power of two of bytes, and then a copy of the first.
    occupied: Vec<u8>,
    /// How many bits apart a cell is from the one below it. It is a multiple of 8.
    stride: u32,
    cells_per_pixel: f32,
    /// More than the largest width and height, then two zeros.
    reach: Vec4,
    largest_allowed: f32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Rect,
    key: u32,
    next: u32,
}

impl Snapshot {
    /// Starts afresh, for searches that are mostly of about the size of `usual`. Gives false, and is of no use until it
    /// is taken again, if the boxes differ too much in size.
    #[inline]
    pub fn take(&mut self, boxes: impl Iterator<Item = (u32, Rect)>, usual: Rect) -> bool {
        let (mut least, mut most) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
        let (mut largest, mut total) = (Vec4::ZERO, Vec4::ZERO);
        self.entries.clear();
        for (key, bounds) in boxes.filter(|(_, bounds)| !bounds.is_empty()) {
            (least, most) = (least.min(bounds.edges()), most.max(bounds.edges()));
            (largest, total) = (largest.max(size(bounds)), total + size(bounds));
            self.entries.push(Entry { bounds, key, next: NONE });
        }
        let average = total.max_element() / self.entries.len().max(1) as f32;
        self.largest_allowed = (MOST_UNEVEN * (average + 4.0)).min(LARGEST);
        self.reach = Vec4::ZERO;
        let is_even = self.make_room_for(largest);
        if is_even {
            self.lay_out(most.zwzw() - least.xyxy(), size(usual).max_element().min(LARGEST));
        }
        is_even
    }

    /// Adds a box, as for one that has moved. Its old place stays. Gives false, having added nothing, if it is too large.
    pub fn add(&mut self, key: u32, bounds: Rect) -> bool {
        if bounds.is_empty() {
            return true;
        }
        let has_room = self.make_room_for(size(bounds));
        if has_room {
            self.entries.push(Entry { bounds, key, next: NONE });
            self.file(self.entries.len() - 1);
        }
        has_room
    }

    /// How many boxes it has been given.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Visits the key of each box that intersects `area` at least once, in no useful order, until `visit` breaks.
    #[inline(always)]
    pub fn search<B>(&self, area: Rect, mut visit: impl FnMut(u32) -> ControlFlow<B>) -> ControlFlow<B> {
        let cells @ [left, top, right, bottom] = self.cells_at(area.edges() - self.reach);
        if ((right - left) | (bottom - top)).cast_unsigned() < WINDOW.cast_unsigned() {
            self.search_window(cells, area, &mut visit)
        } else {
            self.search_widely(cells, area, &mut visit)
        }
    }

    #[inline(never)]
    fn search_widely<B>(
        &self,
        [left, top, right, bottom]: [i32; 4],
        area: Rect,
        visit: &mut impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let windows = |first: i32, last: i32| (first..=last).step_by(WINDOW as usize);
        if windows(left, right).size_hint().0 as u64 * windows(top, bottom).size_hint().0 as u64 > self.count() as u64 {
            return self.entries.iter().filter(|entry| entry.meets(area)).try_for_each(|entry| visit(entry.key));
        }
        for row in windows(top, bottom) {
            for column in windows(left, right) {
                let cells = [column, row, right.min(column + WINDOW - 1), bottom.min(row + WINDOW - 1)];
                self.search_window(cells, area, visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn search_window<B>(
        &self,
        [left, top, right, bottom]: [i32; 4],
        area: Rect,
        visit: &mut impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(last) = self.occupied.len().checked_sub(2) else { return ControlFlow::Continue(()) };
        let first = self.bit_of(left, top);
        let row = |down: u32| {
            let byte = ((first / 8).wrapping_add(down * (self.stride / 8))) as usize & last;
            u64::from(self.occupied[byte..].first_chunk().map_or(0, |&bytes| u16::from_le_bytes(bytes))) << (16 * down)
        };
        let wanted = ((2 << (right - left)) - 1) * (0x0001_0001_0001_0001 >> (16 * (WINDOW - 1 - (bottom - top))));
        let mut occupied = (row(0) | row(1) | row(2) | row(3)) >> (first % 8) & wanted;
        while occupied != 0 {
            let place = occupied.trailing_zeros();
            occupied &= occupied - 1;
            let bit = first.wrapping_add(place / 16 * self.stride + place % 16);
            let mut number = self.lists[bit as usize & (self.lists.len() - 1)];
            while let Some(entry) = self.entries.get(number as usize) {
                if entry.meets(area) {
                    visit(entry.key)?;
                }
                number = entry.next;
            }
        }
        ControlFlow::Continue(())
    }

    /// Has searches reach far enough for a box of this size, unless it is too large.
    fn make_room_for(&mut self, size: Vec4) -> bool {
        let is_allowed = size.cmple(Vec4::splat(self.largest_allowed)).all();
        if is_allowed {
            // A size is a rounded difference.
            self.reach = self.reach.max(Vec4::new(size.x.next_up(), size.y.next_up(), 0.0, 0.0));
        }
        is_allowed
    }

    /// Files the entries, which are spread over this width and height.
    fn lay_out(&mut self, spread: Vec4, searched: f32) {
        let side = ((self.reach.max_element() + searched.max(0.0) + 1.0) / (WINDOW - 1) as f32).max(2.0);
        self.cells_per_pixel = side.recip();
        let [columns, rows] = [spread.x, spread.y].map(|length| (length / side) as u32 as u64 + 2 * WINDOW as u64);
        let cells = columns.saturating_mul(rows);
        let bits = (cells.min((MOST_BITS_PER_BOX * self.count()) as u64) as usize).max(FEWEST_BITS).next_power_of_two();
        // Rows end to end if they fit. Otherwise near the side of a square, so that a room of any shape uses all the bits.
        let stride = if cells <= bits as u64 { columns as usize } else { bits.isqrt() * 9 / 8 };
        self.stride = (stride.div_ceil(8) as u32 | 1) * 8;
        self.occupied.clear();
        self.occupied.resize(bits / 8 + 1, 0);
        self.lists.clear();
        self.lists.resize((LISTS_PER_BOX * self.count()).clamp(FEWEST_BITS / 8, bits).next_power_of_two(), NONE);
        (0..self.count()).for_each(|number| self.file(number));
    }

    #[inline(always)]
    fn file(&mut self, number: usize) {
        let [column, row, ..] = self.cells_at(self.entries[number].bounds.edges());
        let (bit, bytes, lists) = (self.bit_of(column, row) as usize, self.occupied.len() - 1, self.lists.len());
        self.entries[number].next = std::mem::replace(&mut self.lists[bit & (lists - 1)], number as u32);
        let byte = (bit / 8) & (bytes - 1);
        self.occupied[byte] |= 1 << (bit % 8);
        if byte == 0 {
            self.occupied[bytes] = self.occupied[0];
        }
    }

    /// The columns and rows of some coordinates. All that searches rely on is that this keeps numbers in order.
    #[inline(always)]
    fn cells_at(&self, coordinates: Vec4) -> [i32; 4] {
        nearest((coordinates * self.cells_per_pixel).max(Vec4::splat(-FURTHEST)).min(Vec4::splat(FURTHEST)))
    }

    #[inline(always)]
    fn bit_of(&self, column: i32, row: i32) -> u32 {
        row.cast_unsigned().wrapping_mul(self.stride).wrapping_add(column.cast_unsigned())
    }
}

impl Entry {
    #[inline(always)]
    fn meets(&self, area: Rect) -> bool {
        let (own, other) = (self.bounds.edges(), area.edges());
        own.xyxy().with_zw(other.xy()).cmplt(other.zwzw().with_zw(own.zw())).all()
    }
}

/// The width and the height, twice.
#[inline(always)]
fn size(bounds: Rect) -> Vec4 {
    bounds.edges().zwzw() - bounds.edges().xyxy()
}
