//! Whether a box touches any of many that stand on a common grid, as the walls of most rooms do.
//!
//! For each corner of the grid, a summed-area table counts the solid cells above and to the left of it. Four of those counts give
//! the number inside any rectangle, so the answer takes the same few steps whatever is there, and none is a branch.

use glam::{Vec4, Vec4Swizzles};

use crate::Rect;
use crate::geometry::{FURTHEST, ROUNDER};

/// The table takes a byte for each cell. With its border, every index must fit in the low bits of a [`ROUNDER`].
const MOST_CELLS: u64 = 1 << 20;

/// The coarsest grid that has every edge of some boxes on its lines.
#[derive(Clone, Copy, Debug)]
pub struct CellGrid {
    /// Each of these is across, then down.
    origin: [i32; 2],
    cell: [i32; 2],
    cells: [i32; 2],
}

#[derive(Debug)]
pub struct OccupancyTable {
    /// What turns the left, top, right and bottom of a box into corners of the grid: multiply, add, keep below the most,
    /// and round to the nearest.
    scale: Vec4,
    offset: Vec4,
    most: Vec4,
    /// Within this of a corner, the arithmetic's own errors cannot have chosen the wrong one.
    certainty: Vec4,
    /// The counts wrap round, so that they take little of the cache. A box must be under this size to cover too few
    /// cells for that to matter.
    largest: Vec4,
    stride: u32,
    /// The length is a power of two.
    counts: Vec<u8>,
}

impl CellGrid {
    /// There is none if an edge is on a fraction of a pixel, or if it would have too many cells.
    pub fn of(boxes: impl Iterator<Item = Rect> + Clone) -> Option<Self> {
        let all = whole_edges(boxes.clone().reduce(Rect::union)?)?;
        let (origin, mut cell) = ([all[0], all[1]], [0; 2]);
        for bounds in boxes {
            for (side, edge) in whole_edges(bounds)?.into_iter().enumerate() {
                cell[side % 2] = common_divisor(edge - origin[side % 2], cell[side % 2]);
            }
        }
        let count = |axis: usize| (all[axis + 2] - origin[axis]).checked_div(cell[axis]);
        Some(Self { origin, cell, cells: [count(0)?, count(1)?] }).filter(|grid| grid.cell_count() <= MOST_CELLS)
    }

    pub fn cell_count(&self) -> u64 {
        self.cells[0] as u64 * self.cells[1] as u64
    }
}

impl OccupancyTable {
    /// The boxes must be those that the grid was found for.
    pub fn new(CellGrid { origin, cell, cells }: CellGrid, boxes: impl Iterator<Item = Rect>) -> Self {
        // A first row and column of zeros, and a last that takes the far edges of the boxes.
        let stride = cells[0] as usize + 2;
        let mut counts = vec![0u32; stride * (cells[1] as usize + 2)];
        for edges in boxes.filter_map(whole_edges) {
            let [left, top, right, bottom] =
                std::array::from_fn(|side| ((edges[side] - origin[side % 2]) / cell[side % 2]) as usize + 1);
            for (column, row, change) in [(left, top, 1), (right, top, -1), (left, bottom, -1), (right, bottom, 1)] {
                counts[row * stride + column] = counts[row * stride + column].wrapping_add_signed(change);
            }
        }
        // The first sum gives the number of boxes over each cell, however large they are.
        accumulate(&mut counts, stride);
        counts.iter_mut().for_each(|boxes| *boxes = (*boxes).min(1));
        accumulate(&mut counts, stride);
        let mut counts: Vec<_> = counts.into_iter().map(|count| count as u8).collect();
        counts.resize(counts.len().next_power_of_two(), 0);

        let twice = |[across, down]: [i32; 2]| Vec4::from([across, down, across, down].map(|number| number as f32));
        let (origin, cell, most) = (twice(origin), twice(cell), twice(cells));
        // Bodies meet on the centre of a pixel. The offset makes rounding take a box's first centre back to the grid
        // line before it, and its last centre on to the line after it.
        let offset = (Vec4::new(1.0, 1.0, -1.0, -1.0) * (1.0 - cell) / 2.0 - origin) / cell;
        let certainty = 0.5 - (offset.abs() + most + 1.0) * 4.0 * f32::EPSILON;
        Self { scale: cell.recip(), offset, most, certainty, largest: cell * 14.0, stride: stride as u32, counts }
    }

    /// Whether a filled body overlaps any of the boxes. It cannot tell for one that is large, that may hold no pixel's
    /// centre, or that has an edge on the centre of a pixel which decides the matter.
    #[inline(always)]
    pub fn overlaps(&self, bounds: Rect) -> Option<bool> {
        let (edges, size) = (bounds.edges(), bounds.edges().zwzw() - bounds.edges().xyxy());
        let corners = (edges * self.scale + self.offset).max(Vec4::ZERO).min(self.most);
        let is_certain = (corners + ROUNDER - ROUNDER - corners).abs().cmplt(self.certainty);
        if !(is_certain & size.cmpgt(Vec4::ONE) & size.cmplt(self.largest)).all() {
            return None;
        }
        let last = self.counts.len().checked_sub(1)?;
        let [left, top, right, bottom] = (corners + ROUNDER).to_array();
        // A rounded number is in the low bits of its float, and masking with `last` drops the bits of `ROUNDER`.
        let before = |column: f32, row: f32| {
            self.counts[row.to_bits().wrapping_mul(self.stride).wrapping_add(column.to_bits()) as usize & last]
        };
        Some(
            before(left, top).wrapping_add(before(right, bottom))
                != before(right, top).wrapping_add(before(left, bottom)),
        )
    }
}

/// Replaces each number with the sum of itself and all that are above it or to its left.
fn accumulate(table: &mut [u32], stride: usize) {
    let mut above = vec![0u32; stride];
    for row in table.chunks_exact_mut(stride) {
        let mut along = 0u32;
        for (number, total) in row.iter_mut().zip(&mut above) {
            along = along.wrapping_add(*number);
            *total = total.wrapping_add(along);
            *number = *total;
        }
    }
}

fn whole_edges(Rect { left, top, right, bottom }: Rect) -> Option<[i32; 4]> {
    let edges = [left, top, right, bottom];
    edges.iter().all(|&edge| edge.abs() < FURTHEST && edge as i32 as f32 == edge).then(|| edges.map(|edge| edge as i32))
}

fn common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
