//! The tiles of one layer of a level: those that fill a cell, and loose ones.

use std::collections::HashSet;

use super::{Decoration, SheetId};

/// How many cells each way a loose tile is taken to hide, at most.
const WIDEST_COVER: usize = 16;

pub(super) struct TileLayer {
    /// Columns and rows.
    pub size: [u32; 2],
    /// Later ones lie over earlier ones.
    pub tiles: Vec<Tile>,
    /// Drawn over `tiles`, in order.
    pub loose: Vec<Decoration>,
    cell_size: [u32; 2],
    /// The cells that a loose tile reaches into.
    covered: HashSet<usize>,
}

pub(super) struct Tile {
    /// Its position in the layer, in reading order.
    pub cell: usize,
    pub sheet: SheetId,
    /// From 0, as editors count.
    pub number: u32,
    /// The mirror, flip and rotate bits of tile data.
    pub turns: u32,
}

impl TileLayer {
    pub fn new(size: [u32; 2], cell_size: [u32; 2]) -> Self {
        Self { size, tiles: Vec::new(), loose: Vec::new(), cell_size, covered: HashSet::new() }
    }

    /// The position in reading order of a column and a row.
    pub fn cell(&self, [column, row]: [u32; 2]) -> usize {
        row as usize * self.size[0] as usize + column as usize
    }

    /// Whether a loose tile so far would hide a tile in this cell. Such a tile is added as a loose one too.
    pub fn is_covered(&self, cell: usize) -> bool {
        self.covered.contains(&cell)
    }

    /// Adds a loose tile, whose box has this top-left corner and size.
    pub fn add_loose(&mut self, decoration: Decoration, corner: [f32; 2], size: [f32; 2]) {
        let [columns, rows] = [0, 1].map(|axis| {
            let [start, end] = [corner[axis], corner[axis] + size[axis]].map(|edge| edge / self.cell_size[axis] as f32);
            start as u32..(end.ceil() as u32).min(self.size[axis])
        });
        for row in rows.rev().take(WIDEST_COVER) {
            for column in columns.clone().take(WIDEST_COVER) {
                let cell = self.cell([column, row]);
                self.covered.insert(cell);
            }
        }
        self.loose.push(decoration);
    }
}
