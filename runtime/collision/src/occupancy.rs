//! An occupancy grid: for boxes that are mostly placed on one grid, as a level's walls are, what covers each cell.
//!
//! A box that is off the grid, or is not solid throughout, leaves only its own cells in doubt.

use std::ops::Range;

use crate::{Point, Rect, TileGrid};

/// The grid is chosen from this many occupants, of which three quarters must lie on it.
const SAMPLE: usize = 64;
const SMALLEST_CELL: i32 = 4;
/// In pixels from the origin. An occupant beyond this does not decide where the grid lies.
const FURTHEST: f32 = (1 << 19) as f32;
const LARGEST_CELL: i32 = 1 << 12;
/// The grid reaches this many cells beyond its occupants.
const MARGIN: i32 = 4;
/// If a grid around them all would be too large, one occupant in this many on each side is left outside.
const OUTLIERS: usize = 32;
const FEW_CELLS: u64 = 1 << 16;
const CELLS_PER_OCCUPANT: u64 = 32;

/// A search takes about as long as writing this many cells.
const CELLS_PER_SEARCH: usize = 16;
const FEWEST_SEARCHES: usize = 16;
const CELLS_PER_CHANGE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occupant {
    pub bounds: Rect,
    /// Whether it is solid throughout those.
    pub is_filled: bool,
    pub rank: u64,
}

/// It has no grid until there have been enough searches and [`lay_out`](Self::lay_out) finds one.
#[derive(Debug, Default)]
pub struct Occupancy {
    lattice: Lattice,
    columns: i32,
    rows: i32,
    counts: Vec<u32>,
    ranks: Vec<u64>,
    /// These two count from the last layout.
    searches: usize,
    arrivals_and_departures: usize,
    cells_in_layout: usize,
    /// How many more cells it may write. Each change adds to that, so keeping up takes constant time on average.
    allowance: usize,
}

/// The lines of a grid, in pixels.
#[derive(Clone, Copy, Debug, Default)]
struct Lattice {
    origin: [i32; 2],
    cell: i32,
}

impl Occupancy {
    /// What an occupant adds to the count of a cell that it fills, and of one that it only reaches.
    pub const WHOLE: u32 = 1;
    pub const PART: u32 = 1 << 16;

    /// Where the cells lie. Their lines run between pixels, within 2^20 of the origin.
    #[inline]
    pub fn grid(&self) -> Option<TileGrid> {
        let Lattice { origin: [x, y], cell } = self.lattice;
        self.has_grid().then(|| TileGrid {
            position: Point::new(x.into(), y.into()),
            cell_size: Point::new(cell.into(), cell.into()),
            columns: self.columns.cast_unsigned(),
            rows: self.rows.cast_unsigned(),
        })
    }

    /// By cell, row after row.
    #[inline]
    pub fn counts(&self) -> &[u32] {
        &self.counts
    }

    /// By cell, the exclusive or of the ranks of all that fill it.
    #[inline]
    pub fn ranks(&self) -> &[u64] {
        &self.ranks
    }

    /// Notes that an occupant has arrived, changed or left. If keeping up costs too much, the grid is dropped.
    #[inline]
    pub fn replace(&mut self, old: Option<Occupant>, new: Option<Occupant>) {
        self.arrivals_and_departures += usize::from(old.is_some() != new.is_some());
        if self.has_grid() && old != new {
            self.rewrite(old, new);
        }
    }

    #[inline]
    pub fn has_grid(&self) -> bool {
        !self.counts.is_empty()
    }

    /// Notes a search that it did not spare, and says whether it is time to lay it out for this many occupants.
    #[inline(always)]
    pub fn note_search(&mut self, occupants: usize) -> bool {
        self.searches = self.searches.saturating_add(1);
        4 * self.arrivals_and_departures > occupants
            && self.searches >= FEWEST_SEARCHES + self.cells_in_layout / CELLS_PER_SEARCH + occupants / 4
    }

    /// Starts afresh, with a grid if one suits these occupants.
    #[cold]
    pub fn lay_out(&mut self, occupants: &[Occupant]) {
        *self = Self::default();
        let spans: Vec<_> = occupants.iter().filter_map(|it| Some((near_span(it.bounds)?, it.is_filled))).collect();
        let Some(lattice) = Lattice::fitting(&spans) else { return };
        let most_cells = FEW_CELLS + CELLS_PER_OCCUPANT * spans.len() as u64;
        let areas = [0, spans.len() / OUTLIERS].into_iter().map(|outliers| lattice.around(&spans, outliers));
        let cells = |&(_, [columns, rows]): &(Lattice, [i32; 2])| columns as u64 * rows as u64;
        let Some(area @ (lattice, [columns, rows])) = { areas }.find(|area| cells(area) <= most_cells) else { return };

        let cells = cells(&area) as usize;
        (self.lattice, self.columns, self.rows) = (lattice, columns, rows);
        (self.counts, self.ranks) = (vec![0; cells], vec![0; cells]);
        (self.cells_in_layout, self.allowance) = (cells, 4 * cells);
        occupants.iter().for_each(|&occupant| self.rewrite(None, Some(occupant)));
    }

    #[inline(never)]
    fn rewrite(&mut self, old: Option<Occupant>, new: Option<Occupant>) {
        self.allowance = self.allowance.saturating_add(CELLS_PER_CHANGE);
        let is_written = old.is_none_or(|old| self.write(old, u32::checked_sub).is_some())
            && new.is_none_or(|new| self.write(new, u32::checked_add).is_some());
        if !is_written {
            (self.counts, self.ranks) = Default::default();
        }
    }

    /// Fails if there is no grid, the allowance is spent, or a count overflows.
    fn write(&mut self, occupant: Occupant, change: impl Fn(u32, u32) -> Option<u32>) -> Option<()> {
        self.has_grid().then_some(())?;
        let [left, top, right, bottom] = span(occupant.bounds);
        let [reached_columns, filled_columns] = self.lattice.cells(0, left..right, self.columns);
        let [reached_rows, filled_rows] = self.lattice.cells(1, top..bottom, self.rows);
        self.allowance = self.allowance.checked_sub(reached_columns.len() * reached_rows.len())?;
        for row in reached_rows {
            for column in reached_columns.clone() {
                let cell = row as usize * self.columns as usize + column as usize;
                let is_whole = occupant.is_filled && filled_rows.contains(&row) && filled_columns.contains(&column);
                self.counts[cell] = change(self.counts[cell], if is_whole { Self::WHOLE } else { Self::PART })?;
                if is_whole {
                    self.ranks[cell] ^= occupant.rank;
                }
            }
        }
        Some(())
    }
}

impl Lattice {
    /// The coarsest that most of the boxes lie on. Its cell is a box's thickness, or a small fraction of that.
    fn fitting(spans: &[([i32; 4], bool)]) -> Option<Self> {
        let sample = || spans.iter().step_by(spans.len().div_ceil(SAMPLE).max(1));
        let candidates = sample().step_by(SAMPLE / 8).flat_map(|&([left, top, right, bottom], _)| {
            let thickness = (right - left).min(bottom - top);
            (1..=4).map(move |parts| Self { origin: [left, top], cell: thickness / parts })
        });
        let fits = |lattice: &Self| {
            let is_on_line = |(edge, at): (usize, i32)| (at - lattice.origin[edge % 2]) % lattice.cell == 0;
            let is_on =
                |&&(span, is_filled): &&([i32; 4], bool)| is_filled && span.into_iter().enumerate().all(is_on_line);
            (SMALLEST_CELL..=LARGEST_CELL).contains(&lattice.cell)
                && 4 * sample().filter(is_on).count() >= 3 * sample().count()
        };
        candidates.filter(fits).max_by_key(|lattice| lattice.cell)
    }

    /// The same lines with their origin at the corner of an area that holds the boxes, and its columns and rows.
    fn around(self, spans: &[([i32; 4], bool)], outliers: usize) -> (Self, [i32; 2]) {
        let [(left, columns), (top, rows)] = [0, 1].map(|axis| {
            let nth_cell = |edge: usize, n: usize| {
                let mut edges: Vec<_> = spans.iter().map(|(span, _)| span[edge]).collect();
                (*edges.select_nth_unstable(n).1 - self.origin[axis]).div_euclid(self.cell)
            };
            let (first, last) =
                (nth_cell(axis, outliers) - MARGIN, nth_cell(axis + 2, spans.len() - 1 - outliers) + MARGIN);
            (self.origin[axis] + first * self.cell, last - first)
        });
        (Self { origin: [left, top], ..self }, [columns, rows])
    }

    /// Of the first `count` cells along an axis, those that hold any of some pixels, and those that hold no others.
    fn cells(self, axis: usize, pixels: Range<i32>, count: i32) -> [Range<i32>; 2] {
        let cell = |at: i32| (at - self.origin[axis]).div_euclid(self.cell).clamp(0, count);
        let up = self.cell - 1;
        let reached = if pixels.is_empty() { 0..0 } else { cell(pixels.start)..cell(pixels.end + up) };
        [reached, cell(pixels.start + up)..cell(pixels.end)]
    }
}

/// The edges of a box's pixels, cut off far outside any grid.
fn span(bounds: Rect) -> [i32; 4] {
    bounds.pixels(false).edges().to_array().map(|edge| edge.clamp(-4.0 * FURTHEST, 4.0 * FURTHEST) as i32)
}

fn near_span(bounds: Rect) -> Option<[i32; 4]> {
    (bounds.edges().abs().max_element() < FURTHEST).then(|| span(bounds))
}
