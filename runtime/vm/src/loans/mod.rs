//! Parts of the host's state that are read in place, above all by native code, rather than looked up for each built-in.
//!
//! A built-in lends what it has just looked up. Every loan ends when any of the state is next borrowed mutably, so none
//! can be out of date, and the host has nothing to remember.

mod obstacles;

use std::cell::Cell;

use self::obstacles::LentObstacles;
pub use self::obstacles::Obstacles;
use crate::{State, Struct, Value};

/// How many targets' obstacles can be on loan at once. The low bits of a target's handle give its place.
const TARGETS: usize = 8;
/// In place of a key: there is no such loan.
const NONE: u64 = Value::UNSET.bits();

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
    /// Whose `extent` it is, plus one if that is rounded.
    instance: Cell<u64>,
    /// Whose the fields from `tiles` to `size` are.
    tilemap: Cell<u64>,
    extent: Cell<[f32; 4]>,
    tiles: Cell<*const u32>,
    position: Cell<[f64; 2]>,
    cell_size: Cell<[f64; 2]>,
    size: Cell<[u32; 2]>,
    /// Whose `obstacles` they are. These are as that instance meets them, so they count only while its extent is on loan.
    targets: [Cell<u64>; TARGETS],
    obstacles: [Cell<LentObstacles>; TARGETS],
    /// These two outlast the loans, and tell the native tier which are worth looking for.
    pub(crate) is_rounded: Cell<bool>,
    pub(crate) has_had_obstacles: Cell<bool>,
}

impl Loans {
    pub(crate) fn new() -> Self {
        let (extent, tiles, position, cell_size, size, obstacles, is_rounded, has_had_obstacles) = Default::default();
        let ([instance, tilemap], targets) = ([NONE; 2].map(Cell::new), [NONE; TARGETS].map(Cell::new));
        Self {
            instance,
            tilemap,
            extent,
            tiles,
            position,
            cell_size,
            size,
            targets,
            obstacles,

            is_rounded,
            has_had_obstacles,
        }
    }

    #[inline(always)]
    pub(crate) fn end(&mut self) {
        (self.instance, self.tilemap) = (Cell::new(NONE), Cell::new(NONE));
    }

    #[inline(always)]
    fn set_extent(&self, edges: [f32; 4]) {
        self.extent.set(edges);
        self.targets.iter().for_each(|target| target.set(NONE));
    }

    #[inline(always)]
    fn key(&self, instance: Struct) -> u64 {
        Value::from(instance).bits() + u64::from(self.is_rounded.get())
    }

    #[inline(always)]
    fn has_extent_of(&self, instance: Struct) -> bool {
        self.instance.get() == self.key(instance)
    }
}

impl CellGrid<'_> {
    fn has_every_cell(&self) -> bool {
        self.cells.len() as u64 == u64::from(self.columns) * u64::from(self.rows)
    }
}

impl State {
    /// Says what an instance's `bbox_` variables are made from.
    #[inline(always)]
    pub fn lend_extent(&self, instance: Struct, Extent { edges, is_rounded }: Extent) {
        let loans = &self.loans;
        if !loans.has_extent_of(instance) {
            loans.is_rounded.set(is_rounded);
            loans.instance.set(loans.key(instance));
            loans.set_extent(edges);
        }
    }

    /// If one instance's extent is on loan, lends another's in its place. With the same extent, that must meet the
    /// same obstacles.
    #[inline(always)]
    pub fn pass_loans(&self, from: Struct, to: Struct, edges: impl FnOnce() -> Option<[f32; 4]>) {
        if self.loans.has_extent_of(from)
            && let Some(edges) = edges()
        {
            self.loans.instance.set(self.loans.key(to));
            if self.loans.extent.get().map(f32::to_bits) != edges.map(f32::to_bits) {
                self.loans.set_extent(edges);
            }
        }
    }

    /// Says what `tilemap_get` and `tilemap_get_at_pixel` read when they are given `tilemap`. `find` can only give cells
    /// that the state owns.
    #[inline(always)]
    pub fn lend_tiles(&self, tilemap: Value, find: impl FnOnce(&Self) -> Option<CellGrid<'_>>) {
        let loans = &self.loans;
        if cfg!(feature = "jit")
            && loans.tilemap.get() != tilemap.bits()
            && let Some(CellGrid { cells, position, cell_size, columns, rows }) =
                find(self).filter(CellGrid::has_every_cell)
        {
            loans.tilemap.set(tilemap.bits());
            loans.tiles.set(cells.as_ptr());
            loans.position.set(position);
            loans.cell_size.set(cell_size);
            loans.size.set([columns, rows]);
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
    assert!(offset_of!(Loans, tiles) == loans::TILES as usize);
    assert!(offset_of!(Loans, position) == loans::POSITION as usize);
    assert!(offset_of!(Loans, cell_size) == loans::CELL_SIZE as usize);
    assert!(offset_of!(Loans, size) == loans::SIZE as usize);
    assert!(offset_of!(Loans, targets) == loans::TARGETS as usize && TARGETS == loans::TARGET_COUNT);
    assert!(offset_of!(Loans, obstacles) == loans::OBSTACLES as usize);
};
