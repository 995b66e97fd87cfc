//! Parts of the host's state that are read in place, above all by native code, rather than looked up for each built-in.
//!
//! A built-in lends what it has just looked up. Every loan ends when a [lender](State::insert_lender) is next borrowed
//! mutably, so none can be out of date. Only a caller of [`State::get_mut_keeping_loans`] has to end them itself.

mod obstacles;

use std::any::Any;
use std::cell::Cell;

use self::obstacles::LentObstacles;
pub use self::obstacles::Obstacles;
use crate::{Context, State, Struct, Value};

/// How many targets' obstacles can be on loan at once. The low bits of a target's handle give its place.
const TARGETS: usize = 8;
/// In place of a key: there is no such loan.
const NONE: u64 = Value::UNSET.bits();

/// Adding this to a number of cells leaves it in fixed point, with its fraction in the low 32 bits.
const FIXED_POINT: f64 = (3 << 19) as f64;
/// That holds up to this many.
const MOST_CELLS: u32 = 1 << 19;
/// A grid with more cells than this does not stay in the processor's nearer caches.
const CACHED_CELLS: usize = 1 << 14;

/// A table of cells, row after row, and where they lie in the room.
#[derive(Clone, Copy)]
pub struct CellGrid<'a> {
    pub cells: &'a [u32],
    pub position: [f64; 2],
    pub cell_size: [f64; 2],
    pub columns: u32,
    pub rows: u32,
}

/// An instance's bounding box, relative to its position.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Left, top, right and bottom.
    pub edges: [f32; 4],
    /// The box is rounded to whole pixels, and `bbox_right` and `bbox_bottom` name the last of those.
    pub is_rounded: bool,
}

#[repr(C)]
pub(crate) struct Loans {
    /// The address of the instance whose `extent` it is, plus one if that is rounded.
    instance: Cell<u64>,
    /// Whose the fields from `tiles` to `size` are.
    tilemap: Cell<u64>,
    extent: Cell<[f32; 4]>,
    tiles: Cell<*const u32>,
    position: Cell<[f64; 2]>,
    /// A whole number of pixels from there, times the scale, plus the offset, is in the right cell, in fixed point.
    scale: Cell<[f64; 2]>,
    offset: Cell<[f64; 2]>,
    size: Cell<[u64; 2]>,
    /// A copy of `extent`.
    wide_extent: Cell<[f64; 4]>,
    /// By host slot. They count only while an extent is on loan.
    sprite_sizes: Cell<*const [f32; 2]>,
    sprite_size_count: Cell<usize>,
    /// Whose `obstacles` they are. These are as that instance meets them, so they count only while its extent is on loan.
    targets: [Cell<u64>; TARGETS],
    obstacles: [Cell<LentObstacles>; TARGETS],
    is_undisturbed: Cell<bool>,
    /// The last that was lent, if it is worth prefetching from. That is harmless even after the loan has ended.
    large_grid: Cell<Option<LargeGrid>>,
    /// These outlast the loans, and tell the native tier which are worth looking for.
    pub(crate) is_rounded: Cell<bool>,
    pub(crate) has_had_obstacles: Cell<bool>,
    pub(crate) has_had_arrays: Cell<bool>,
}

/// A grid that does not stay in the cache.
#[derive(Clone, Copy)]
pub struct LargeGrid {
    cells: *const u32,
    columns: usize,
    /// A position times the scale, plus the offset, has about its cell in its low bits.
    scale: [f32; 2],
    offset: [f32; 2],
}

impl LargeGrid {
    /// Prefetches the cells above and below a point.
    #[inline(always)]
    pub fn prefetch_around(self, x: f32, y: f32) {
        let cell = |at: f32, axis: usize| (at * self.scale[axis] + self.offset[axis]).to_bits() as usize;
        let below = self.cells.wrapping_add(cell(y, 1).wrapping_mul(self.columns).wrapping_add(cell(x, 0)));
        crate::prefetch(below.wrapping_sub(self.columns));
        crate::prefetch(below);
    }
}

impl Loans {
    pub(crate) fn new() -> Self {
        let (extent, tiles, position, scale, offset, size, wide_extent, sprite_sizes, sprite_size_count) =
            Default::default();
        let (obstacles, is_undisturbed, large_grid, is_rounded, has_had_obstacles, has_had_arrays) = Default::default();
        let ([instance, tilemap], targets) = ([NONE; 2].map(Cell::new), [NONE; TARGETS].map(Cell::new));
        Self {
            instance,
            tilemap,
            extent,
            tiles,
            position,
            scale,
            offset,
            size,
            wide_extent,
            sprite_sizes,
            sprite_size_count,
            targets,
            obstacles,
            is_undisturbed,
            large_grid,
            is_rounded,
            has_had_obstacles,
            has_had_arrays,
        }
    }

    #[inline(always)]
    pub(crate) fn end(&mut self) {
        (self.instance, self.tilemap) = (Cell::new(NONE), Cell::new(NONE));
        self.is_undisturbed.set(false);
    }

    #[inline(always)]
    fn set_extent(&self, edges: [f32; 4]) {
        self.extent.set(edges);
        self.wide_extent.set(edges.map(f64::from));
        self.targets.iter().for_each(|target| target.set(NONE));
    }

    fn note_grid(&self, CellGrid { cells, position, cell_size, columns, .. }: CellGrid) {
        const ROUNDER: f64 = (3 << 22) as f64;
        if cells.len() > CACHED_CELLS {
            let scale = cell_size.map(|side| side.recip() as f32);
            let offset = [0, 1].map(|axis| (ROUNDER - position[axis] / cell_size[axis]) as f32);
            let (columns, bias) = (columns as usize, (ROUNDER as f32).to_bits() as usize);
            let cells = cells.as_ptr().wrapping_sub(bias.wrapping_mul(columns + 1));
            self.large_grid.set(Some(LargeGrid { cells, columns, scale, offset }));
        }
    }

    #[inline(always)]
    fn key(&self, instance: Struct) -> u64 {
        instance.address() as u64 + u64::from(self.is_rounded.get())
    }

    #[inline(always)]
    fn has_extent_of(&self, instance: Struct) -> bool {
        self.instance.get() == self.key(instance)
    }
}

/// Adding such an extent to a position cannot overflow.
#[inline(always)]
fn can_be_lent(edges: [f32; 4]) -> bool {
    edges.iter().all(|edge| edge.abs() < 1e20)
}

impl CellGrid<'_> {
    fn has_every_cell(&self) -> bool {
        self.cells.len() as u64 == u64::from(self.columns) * u64::from(self.rows)
    }
}

impl Context {
    /// Goes from one instance's event to another's without the host, if the state [is undisturbed](State::is_undisturbed)
    /// and no other instance has moved. No search may depend on where the first is. Says whether it could.
    #[inline(always)]
    pub fn pass_turn_quietly(&mut self, from: Struct, to: Struct, has_same_extent: bool) -> bool {
        let loans = &self.state.loans;
        let Some(has_moved) = loans.is_undisturbed.get().then(|| self.heap.pass_turn(from, to)).flatten() else {
            return false;
        };
        if has_same_extent && loans.has_extent_of(from) {
            loans.instance.set(loans.key(to));
        }
        if has_moved {
            self.heap.note_quiet_move(from);
        }
        true
    }
}

impl State {
    /// Starts the time that [`is_undisturbed`](Self::is_undisturbed) is about.
    #[inline(always)]
    pub fn watch(&self) {
        self.loans.is_undisturbed.set(true);
    }

    /// Whether the loans have not been ended since it was last watched.
    #[inline(always)]
    pub fn is_undisturbed(&self) -> bool {
        self.loans.is_undisturbed.get()
    }

    #[inline(always)]
    pub fn has_lent_extent(&self) -> bool {
        self.loans.instance.get() != NONE
    }

    /// Says what an instance's `bbox_` variables are made from. Gives false if it is too large to be lent.
    #[inline(always)]
    pub fn lend_extent(&self, instance: Struct, Extent { edges, is_rounded }: Extent) -> bool {
        let loans = &self.loans;
        if !loans.has_extent_of(instance) {
            if !can_be_lent(edges) {
                return false;
            }
            loans.is_rounded.set(is_rounded);
            loans.sprite_size_count.set(0);
            loans.instance.set(loans.key(instance));
            loans.set_extent(edges);
        }
        true
    }

    /// Adds to the loan of an extent the `sprite_width` and `sprite_height` in each host slot. They must be right for that
    /// instance, and for any that the loan passes to.
    #[inline(always)]
    pub fn lend_sprite_sizes<L: Any>(&self, find: impl FnOnce(&L) -> &[[f32; 2]]) {
        let sizes = self.lender().map(find).unwrap_or_default();
        self.loans.sprite_sizes.set(sizes.as_ptr());
        self.loans.sprite_size_count.set(sizes.len());
    }

    /// If one instance's extent is on loan, lends another's in its place. With the same extent, that must meet the
    /// same obstacles.
    #[inline(always)]
    pub fn pass_loans(&self, from: Struct, to: Struct, edges: impl FnOnce() -> Option<[f32; 4]>) {
        if self.loans.has_extent_of(from)
            && let Some(edges) = edges()
        {
            let bits = |edges: [f32; 4]| edges.map(f32::to_bits);
            if bits(self.loans.extent.get()) != bits(edges) {
                if !can_be_lent(edges) {
                    return;
                }
                self.loans.set_extent(edges);
            }
            self.loans.instance.set(self.loans.key(to));
        }
    }

    /// Notes that a script has given several targets at once, so that native code is ready for that.
    #[inline(always)]
    pub fn note_array_of_targets(&self) {
        self.loans.has_had_arrays.set(true);
    }

    /// The instances of one object mostly ask about the same grid, each near itself. This is the last that was lent, of
    /// those that are worth prefetching from.
    #[inline(always)]
    pub fn large_grid(&self) -> Option<LargeGrid> {
        self.loans.large_grid.get()
    }

    pub fn forget_last_grid(&self) {
        self.loans.large_grid.set(None);
    }

    /// Says what `tilemap_get` and `tilemap_get_at_pixel` read when they are given `tilemap`.
    #[inline(always)]
    pub fn lend_tiles<L: Any>(&self, tilemap: Value, find: impl FnOnce(&L) -> Option<CellGrid<'_>>) {
        let loans = &self.loans;
        if cfg!(feature = "jit")
            && loans.tilemap.get() != tilemap.bits()
            && let Some(grid @ CellGrid { cells, position, cell_size, columns, rows }) = self.lender().and_then(find)
            && grid.has_every_cell()
            && columns.max(rows) <= MOST_CELLS
            && cell_size.iter().all(|&side| (1..=MOST_CELLS).contains(&(side as u32)) && f64::from(side as u32) == side)
        {
            loans.tilemap.set(tilemap.bits());
            loans.tiles.set(cells.as_ptr());
            loans.position.set(position);
            loans.scale.set(cell_size.map(f64::recip));
            loans.offset.set(cell_size.map(|side| 0.5 / side + FIXED_POINT));
            loans.size.set([columns, rows].map(u64::from));
            loans.note_grid(grid);
        }
    }
}

#[cfg(feature = "jit")]
const _: () = {
    use std::mem::offset_of;

    use gimlet_jit::layout::loans;
    assert!(offset_of!(Loans, instance) == loans::INSTANCE as usize);
    assert!(offset_of!(Loans, tilemap) == loans::TILEMAP as usize);
    assert!(offset_of!(Loans, extent) == loans::EXTENT as usize);
    assert!(offset_of!(Loans, wide_extent) == loans::WIDE_EXTENT as usize);
    assert!(offset_of!(Loans, sprite_sizes) == loans::SPRITE_SIZES as usize);
    assert!(offset_of!(Loans, sprite_size_count) == loans::SPRITE_SIZE_COUNT as usize);
    assert!(offset_of!(Loans, tiles) == loans::TILES as usize);
    assert!(offset_of!(Loans, position) == loans::POSITION as usize);
    assert!(offset_of!(Loans, scale) == loans::SCALE as usize);
    assert!(offset_of!(Loans, offset) == loans::OFFSET as usize && FIXED_POINT == loans::FIXED_POINT);
    assert!(offset_of!(Loans, size) == loans::SIZE as usize);
    assert!(offset_of!(Loans, targets) == loans::TARGETS as usize && TARGETS == loans::TARGET_COUNT);
    assert!(offset_of!(Loans, obstacles) == loans::OBSTACLES as usize);
};
