//! The loan of a grid that says where an instance would touch a target, and the reading of it.
//!
//! A script branches on the answer, and the processor often guesses wrongly, so what counts is how soon the answer comes.
//! Each edge's cell is therefore one multiplication and one addition away from the position. That leaves out the
//! roundings that a bounding box goes through, so an edge that is nearly on the centre of a pixel is left to the host.
#![allow(unsafe_code)]

use super::{CellGrid, TARGETS};
use crate::{Context, HandleKind, State, Struct, Value};

/// Adding this to a number of cells leaves it in fixed point, with its fraction in the low 32 bits.
const FIXED_POINT: f64 = (3 << 19) as f64;
/// That holds up to this many.
const MOST_CELLS: u32 = 1 << 19;
/// More than the roundings to `f32` can add up to, as a share of the largest number.
const ROUNDING_ERROR: f64 = 2.0 * f32::EPSILON as f64;
/// A box that is more cells than this across or down is left to a search that can stop early.
const MOST_CELLS_ACROSS: u64 = 8;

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
    /// A position times the scale of its axis, plus an edge's offset, is that edge's cell in fixed point.
    scales: [f64; 2],
    offsets: [f64; 4],
    /// With a smaller fraction than this, it might be the cell before.
    least_fraction: u32,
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
        let (loans, place) = (&self.loans, target.bits() as usize % TARGETS);
        if loans.targets[place].get() != target.bits()
            && let Some(obstacles) = find(self)
            && let Some(lent) = LentObstacles::new(obstacles, loans.extent.get(), loans.is_rounded.get())
        {
            loans.obstacles[place].set(lent);
            loans.targets[place].set(target.bits());
            loans.has_had_obstacles.set(true);
        }
    }
}

impl LentObstacles {
    fn new(Obstacles { grid, doubtful, solid, ranks }: Obstacles, extent: [f32; 4], is_rounded: bool) -> Option<Self> {
        let (size, scales) = ([grid.columns, grid.rows], grid.cell_size.map(f64::recip));
        let (mut offsets, mut doubt) = ([0.0; 4], 0.0_f64);
        for axis in 0..2 {
            let (first, mut last) = (f64::from(extent[axis]), f64::from(extent[axis + 2]));
            let length = grid.cell_size[axis] * f64::from(size[axis]);
            let error = (grid.position[axis].abs() + length + first.abs() + last.abs()) * ROUNDING_ERROR;
            if is_rounded {
                let whole = (last - first + 0.5) as u32;
                last = Some(first + f64::from(whole)).filter(|rounded| (rounded - last).abs() < 0.5 - error)?;
            }
            let offset = |centre: f64| (centre + error - grid.position[axis]) * scales[axis] + FIXED_POINT;
            (offsets[axis], offsets[axis + 2]) = (offset(first + 0.5), offset(last - 0.5));
            doubt = doubt.max(2.0 * error * scales[axis]);
        }
        let has_every_rank = ranks.is_none_or(|ranks| ranks.len() == grid.cells.len());
        (grid.has_every_cell() && has_every_rank && grid.columns.max(grid.rows) <= MOST_CELLS).then_some(Self {
            cells: grid.cells.as_ptr(),
            ranks: ranks.map_or(std::ptr::null(), <[u64]>::as_ptr),
            scales,
            offsets,
            least_fraction: (doubt * f64::from(u32::MAX)) as u32,
            size,
            doubtful,
            solid,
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
            || !self.heap.has_moved_at_most(instance)
        {
            return None;
        }
        let lent = loans.obstacles[place].get();
        let cell = |edge: usize| {
            let fixed = (f64::from(position[edge % 2]) * lent.scales[edge % 2] + lent.offsets[edge]).to_bits();
            let cell = fixed.wrapping_sub(FIXED_POINT.to_bits()) >> 32;
            (cell < lent.size[edge % 2].into() && fixed as u32 >= lent.least_fraction).then_some(cell as usize)
        };
        let cells @ [left, top, right, bottom] = [cell(0)?, cell(1)?, cell(2)?, cell(3)?];
        let span = right.wrapping_sub(left) | bottom.wrapping_sub(top);
        (span < MOST_CELLS_ACROSS as usize).then_some(Under { lent, cells })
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
    assert!(FIXED_POINT == obstacles::FIXED_POINT);
    assert!(offset_of!(LentObstacles, least_fraction) == obstacles::LEAST_FRACTION as usize);
    assert!(offset_of!(LentObstacles, size) == obstacles::SIZE as usize);
    assert!(offset_of!(LentObstacles, doubtful) == obstacles::DOUBTFUL as usize);
    assert!(offset_of!(LentObstacles, solid) == obstacles::SOLID as usize);
};
