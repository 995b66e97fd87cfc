//! Tiles, one at a time or a whole map at the cost of what is in view.

use std::ops::Range;

use crate::Graphics;
use crate::assets::{Tile, Tileset};
use crate::colour::Colour;
use crate::device::Canvas;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::registry::TilesetId;

impl Graphics {
    /// Draws a tile with its top left corner at a point, on a frame of the tile set's animation.
    pub fn draw_tile(&mut self, id: TilesetId, tile: Tile, frame: usize, at: Point, colour: Colour) -> Result<()> {
        let tileset = self.tilesets.get_mut(id)?;
        if !self.canvas.is_rendering() {
            return Ok(());
        }
        let cell = Rect::from(tileset.tile_size()).moved(at[0], at[1]);
        draw(&mut self.canvas, tileset, tile, frame, cell, colour)
    }

    /// Draws the cells in view of a map that is given row by row, with its top left corner at a point.
    pub fn draw_tile_map(
        &mut self,
        id: TilesetId,
        cells: &[u32],
        columns: usize,
        frame: usize,
        at: Point,
    ) -> Result<()> {
        let tileset = self.tilesets.get_mut(id)?;
        if !self.canvas.is_rendering() || columns == 0 {
            return Ok(());
        }
        let size = Rect::from(tileset.tile_size());
        let everything = Rect::new(0.0, 0.0, f32::INFINITY, f32::INFINITY);
        let view = self.canvas.visible().map_or(everything, |view| view.moved(-at[0], -at[1]));
        // Neighbours compute their shared edge alike, so no gap opens between them.
        let edge = |axis: usize, cell: usize| at[axis] + cell as f32 * [size.width(), size.height()][axis];
        for row in cells_between(view.top, view.bottom, size.height(), cells.len() / columns) {
            for column in cells_between(view.left, view.right, size.width(), columns) {
                let tile = Tile(cells[row * columns + column]);
                if tile.index() != 0 {
                    let cell = Rect::new(edge(0, column), edge(1, row), edge(0, column + 1), edge(1, row + 1));
                    draw(&mut self.canvas, tileset, tile, frame, cell, Colour::WHITE)?;
                }
            }
        }
        Ok(())
    }
}

fn cells_between(from: f32, to: f32, cell: f32, count: usize) -> Range<usize> {
    (from / cell).floor() as usize..((to / cell).ceil() as usize).min(count)
}

#[inline]
fn draw(canvas: &mut Canvas, set: &mut Tileset, tile: Tile, frame: usize, cell: Rect, colour: Colour) -> Result<()> {
    let Some(region) = set.region(tile.index(), frame, canvas)? else { return Ok(()) };
    let mut uv = region.uv;
    if tile.is_mirrored() {
        std::mem::swap(&mut uv.left, &mut uv.right);
    }
    if tile.is_flipped() {
        std::mem::swap(&mut uv.top, &mut uv.bottom);
    }
    let mut uv = uv.corners();
    if tile.is_rotated() {
        uv.rotate_right(1);
    }
    canvas.quad(region.texture, cell.corners(), uv, colour.into());
    Ok(())
}
