//! The loan of a grid that says where an instance would touch a target, and the reading of it.
//!
//! A script branches on the answer, and the processor often guesses wrongly, so what counts is how soon the answer comes.
//! The first cell is therefore one multiplication and one addition away from the position. That leaves out the
//! roundings that a bounding box goes through, so an edge that is nearly on the centre of a pixel is left to the host.
#![allow(unsafe_code)]

use std::any::Any;

use super::{CellGrid, FIXED_POINT, MOST_CELLS, TARGETS};
use crate::{Context, HandleKind, State, Struct, Value};

/// More than the roundings to `f32` can add up to, as a share of the largest number.
const ROUNDING_ERROR: f64 = 2.0 * f32::EPSILON as f64;
/// A box that is more cells than this across or down is left to a search that can stop early.
const MOST_CELLS_ACROSS: f64 = 8.0;
/// One cell, in fixed point.
const CELL: f64 = (1u64 << 32) as f64;

/// What a box would touch of an object or a tile map, told by the bits of the cells that hold the centres of its pixels.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    /// Its lines run between pixels.
    pub grid: CellGrid<'a>,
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
    columns: u64,
    axes: [Axis; 2],
    /// With a smaller fraction than this, an edge might be in the cell before.
    least_fraction: u32,
    doubtful: u32,
    solid: u32,
    /// Not zero if the box can cover other cells than those of its corners.
    is_large: u32,
}

/// Where the box lies, across or down. Its places are in cells, in fixed point.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Axis {
    /// The position times the scale, plus the offset, is the centre of the box's first pixel.
    scale: f64,
    offset: f64,
    /// From there to the centre of its last.
    length: u64,
    /// If the first is below this, the last is on the grid too.
    limit: u64,
}

/// The cells under a box, as left, top, right and bottom, in a loan that has not ended.
struct Under {
    lent: LentObstacles,
    cells: [usize; 4],
}

impl State {
    /// Says what the instance whose extent is on loan would touch of `target`, for as long as no other has moved.
    #[inline(always)]
    pub fn lend_obstacles<L: Any>(&self, target: Value, find: impl FnOnce(&L) -> Option<Obstacles<'_>>) {
        let (loans, place) = (&self.loans, target.bits() as usize % TARGETS);
        if loans.targets[place].get() != target.bits()
            && let Some(obstacles) = self.lender().and_then(find)
            && let Some(lent) = LentObstacles::new(obstacles, loans.extent.get(), loans.is_rounded.get())
        {
            loans.obstacles[place].set(lent);
            loans.targets[place].set(target.bits());
            loans.has_had_obstacles.set(true);
            loans.note_grid(obstacles.grid);
        }
    }
}

impl LentObstacles {
    fn new(Obstacles { grid, doubtful, solid, ranks }: Obstacles, extent: [f32; 4], is_rounded: bool) -> Option<Self> {
        let (size, mut axes, mut doubt) = ([grid.columns, grid.rows], [Axis::default(); 2], 0.0_f64);
        for axis in 0..2 {
            let (first, mut last) = (f64::from(extent[axis]), f64::from(extent[axis + 2]));
            let (scale, side) = (grid.cell_size[axis].recip(), grid.cell_size[axis] * f64::from(size[axis]));
            let error = (grid.position[axis].abs() + side + first.abs() + last.abs()) * ROUNDING_ERROR;
            if is_rounded {
                let whole = (last - first + 0.5) as u32;
                last = Some(first + f64::from(whole)).filter(|rounded| (rounded - last).abs() < 0.5 - error)?;
            }
            let cells = Some((last - first - 1.0) * scale).filter(|cells| (0.0..MOST_CELLS_ACROSS).contains(cells))?;
            let (offset, length) =
                ((first + 0.5 + error - grid.position[axis]) * scale + FIXED_POINT, (cells * CELL) as u64);
            axes[axis] = Axis { scale, offset, length, limit: (u64::from(size[axis]) << 32).saturating_sub(length) };
            doubt = doubt.max(2.0 * error * scale);
        }
        let has_every_rank = ranks.is_none_or(|ranks| ranks.len() == grid.cells.len());
        (grid.has_every_cell() && has_every_rank && grid.columns.max(grid.rows) <= MOST_CELLS).then_some(Self {
            cells: grid.cells.as_ptr(),
            ranks: ranks.map_or(std::ptr::null(), <[u64]>::as_ptr),
            columns: grid.columns.into(),
            axes,
            least_fraction: (doubt * CELL) as u32,
            doubtful,
            solid,
            is_large: axes.iter().any(|axis| axis.length > CELL as u64).into(),
        })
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
            || !self.heap.single_out(instance)
        {
            return None;
        }
        let lent = loans.obstacles[place].get();
        let cells = |axis: usize| {
            let Axis { scale, offset, length, limit } = lent.axes[axis];
            let first = (f64::from(position[axis]) * scale + offset).to_bits().wrapping_sub(FIXED_POINT.to_bits());
            let edges = [first, first.wrapping_add(length)];
            let is_certain = first < limit && edges.iter().all(|&edge| edge as u32 >= lent.least_fraction);
            is_certain.then(|| edges.map(|edge| (edge >> 32) as usize))
        };
        let ([left, right], [top, bottom]) = (cells(0)?, cells(1)?);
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
        // SAFETY: a lender owns the table, and the loan has not ended. It has every cell of the
        // grid, and these are within that.
        let cell = |column: usize, row: usize| unsafe { table.add(row * self.lent.columns as usize + column).read() };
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
    assert!(size_of::<LentObstacles>() == obstacles::ENTRY_SIZE && size_of::<Axis>() == obstacles::AXIS_SIZE as usize);
    assert!(offset_of!(LentObstacles, cells) == obstacles::CELLS as usize);
    assert!(offset_of!(LentObstacles, ranks) == obstacles::RANKS as usize);
    assert!(offset_of!(LentObstacles, columns) == obstacles::COLUMNS as usize);
    assert!(offset_of!(LentObstacles, axes) + offset_of!(Axis, scale) == obstacles::SCALE as usize);
    assert!(offset_of!(LentObstacles, axes) + offset_of!(Axis, offset) == obstacles::OFFSET as usize);
    assert!(offset_of!(LentObstacles, axes) + offset_of!(Axis, length) == obstacles::LENGTH as usize);
    assert!(offset_of!(LentObstacles, axes) + offset_of!(Axis, limit) == obstacles::LIMIT as usize);
    assert!(offset_of!(LentObstacles, least_fraction) == obstacles::LEAST_FRACTION as usize);
    assert!(offset_of!(LentObstacles, is_large) == obstacles::IS_LARGE as usize);
    assert!(offset_of!(LentObstacles, doubtful) == obstacles::DOUBTFUL as usize);
    assert!(offset_of!(LentObstacles, solid) == obstacles::SOLID as usize);
};
