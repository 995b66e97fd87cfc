//! The loan of a grid that says where an instance would touch a target, and the reading of it.
#![allow(unsafe_code)]

use super::{CellGrid, TARGETS};
use crate::{Context, HandleKind, State, Struct, Value};

/// Adding one of these to a number leaves the nearest whole one in its low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;
const SHORT_ROUNDER: f32 = (3 << 22) as f32;
/// In pixels. It decides which side of a pixel's centre an edge exactly on that is, and is too small to carry any other
/// `f32` across.
const NUDGE: f64 = 1.0 / (1 << 28) as f64;
/// A box that is more cells than this across or down is left to a search that can stop early.
const MOST_CELLS_ACROSS: u64 = 8;

/// What a box would touch of an object or a tile map, told by the bits of the cells that hold the centres of its pixels.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    /// Its lines run between pixels, within 2^20 of the origin.
    pub grid: CellGrid<'a>,
    /// Whether a box has a pixel whose centre is exactly on its left or top edge.
    pub includes_first_edge: bool,
    /// With any of the first bits there is no telling. Otherwise any of the second means that it touches.
    pub doubtful: u32,
    pub solid: u32,
    /// Where the bits come to 1, the instance that is touched has its id in the low half of the highest of these.
    pub ranks: Option<&'a [u64]>,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct LentObstacles {
    cells: *const u32,
    ranks: *const u64,
    /// An edge times the scale of its axis, plus its own offset, is nearest to the number of its cell.
    scales: [f64; 2],
    offsets: [f64; 4],
    size: [u32; 2],
    doubtful: u32,
    solid: u32,
}

/// The cells under a box, as left, top, right and bottom, in a loan that has not ended.
struct Under {
    lent: LentObstacles,
    cells: [usize; 4],
}

impl State {
    /// Says what the instance whose extent is on loan would touch of `target`, for as long as no other has moved. `find`
    /// can only give cells that the state owns.
    #[inline(always)]
    pub fn lend_obstacles(&self, target: Value, find: impl FnOnce(&Self) -> Option<Obstacles<'_>>) {
        let place = target.bits() as usize % TARGETS;
        if self.loans.targets[place].get() != target.bits()
            && let Some(Obstacles { grid, includes_first_edge, doubtful, solid, ranks }) = find(self)
            && grid.is_whole()
            && ranks.is_none_or(|ranks| ranks.len() == grid.cells.len())
        {
            let (first, last) = (if includes_first_edge { 0.5 - NUDGE } else { 0.5 + NUDGE }, NUDGE - 0.5);
            let scales = grid.cell_size.map(f64::recip);
            let offset = |shift: f64, axis: usize| (shift - grid.position[axis]) * scales[axis] - 0.5;
            self.loans.obstacles[place].set(LentObstacles {
                cells: grid.cells.as_ptr(),
                ranks: ranks.map_or(std::ptr::null(), <[u64]>::as_ptr),
                scales,
                offsets: [offset(first, 0), offset(first, 1), offset(last, 0), offset(last, 1)],
                size: [grid.columns, grid.rows],
                doubtful,
                solid,
            });
            self.loans.targets[place].set(target.bits());
            self.loans.has_had_obstacles.set(true);
        }
    }
}

impl Context {
    /// What `place_meeting` would say, if the loans can tell.
    #[inline(always)]
    pub fn meets_lent(&self, instance: Struct, position: [f32; 2], target: Value) -> Option<bool> {
        let under = self.lent_under(instance, position, target)?;
        Some(under.bits()? & under.lent.solid != 0)
    }

    /// The same for `instance_place`, with `None` for `noone`.
    #[inline(always)]
    pub fn first_lent(&self, instance: Struct, position: [f32; 2], target: Value) -> Option<Option<Value>> {
        let under = self.lent_under(instance, position, target)?;
        match under.bits()? & under.lent.solid {
            0 => Some(None),
            _ if under.lent.ranks.is_null() => Some(Some(target)),
            1 => Some(Some(HandleKind::Instance.handle(under.fold(under.lent.ranks, u64::max) as i32).into())),
            _ => None,
        }
    }

    #[inline(always)]
    fn lent_under(&self, instance: Struct, position: [f32; 2], target: Value) -> Option<Under> {
        let (loans, place) = (&self.state.loans, target.bits() as usize % TARGETS);
        if loans.targets[place].get() != target.bits()
            || !loans.has_extent_of(instance)
            || !self.heap.has_moved_at_most(instance)
        {
            return None;
        }
        let (lent, extent) = (loans.obstacles[place].get(), loans.extent.get());
        let span = |axis: usize| {
            let (first, last, round) = (extent[axis], extent[axis + 2], |at: f32| at + SHORT_ROUNDER - SHORT_ROUNDER);
            let mut edges = [first + position[axis], last + position[axis]];
            if loans.is_rounded.get() {
                edges = [round(edges[0]), round(round(edges[0]) + (last - first))];
            }
            let cell = |edge: f32, offset: f64| {
                (f64::from(edge) * lent.scales[axis] + offset + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits())
            };
            let (first, last) = (cell(edges[0], lent.offsets[axis]), cell(edges[1], lent.offsets[axis + 2]));
            let is_within = first <= last && last < lent.size[axis].into() && last - first < MOST_CELLS_ACROSS;
            is_within.then_some((first as usize, last as usize))
        };
        let ((left, right), (top, bottom)) = (span(0)?, span(1)?);
        Some(Under { lent, cells: [left, top, right, bottom] })
    }
}

impl Under {
    /// There are none if they leave a doubt.
    #[inline(always)]
    fn bits(&self) -> Option<u32> {
        Some(self.fold(self.lent.cells, |a, b| a | b)).filter(|bits| bits & self.lent.doubtful == 0)
    }

    /// Combines the cells of one of the loan's tables, some of them more than once.
    #[inline(always)]
    fn fold<T: Copy>(&self, table: *const T, combine: impl Fn(T, T) -> T) -> T {
        let [left, top, right, bottom] = self.cells;
        // SAFETY: the state owns the table, and has not been borrowed mutably since it was lent. It has every cell of the
        // grid, and these are within that.
        let cell = |column: usize, row: usize| unsafe { table.add(row * self.lent.size[0] as usize + column).read() };
        // Reading the corners takes no branch on how many cells there are, and most boxes cover no others.
        let mut all =
            combine(combine(cell(left, top), cell(right, top)), combine(cell(left, bottom), cell(right, bottom)));
        if (right - left) | (bottom - top) > 1 {
            for row in top..bottom + 1 {
                all = (left..right + 1).fold(all, |all, column| combine(all, cell(column, row)));
            }
        }
        all
    }
}

#[cfg(feature = "jit")]
const _: () = {
    use std::mem::offset_of;

    use gimlet_jit::layout::obstacles;
    assert!(size_of::<LentObstacles>() == obstacles::ENTRY_SIZE && MOST_CELLS_ACROSS == obstacles::MOST_CELLS_ACROSS);
    assert!(offset_of!(LentObstacles, cells) == obstacles::CELLS as usize);
    assert!(offset_of!(LentObstacles, ranks) == obstacles::RANKS as usize);
    assert!(offset_of!(LentObstacles, scales) == obstacles::SCALES as usize);
    assert!(offset_of!(LentObstacles, offsets) == obstacles::OFFSETS as usize);
    assert!(offset_of!(LentObstacles, size) == obstacles::SIZE as usize);
    assert!(offset_of!(LentObstacles, doubtful) == obstacles::DOUBTFUL as usize);
    assert!(offset_of!(LentObstacles, solid) == obstacles::SOLID as usize);
};
