//! Tile maps: their cells, and where those lie in the room.

use std::cell::OnceCell;
use std::rc::Rc;

use gimlet_collision::{Mask, Point, Rect, Rules, Shape, TileGrid, TileShape, WholePixelGrid};
use gimlet_graphics::{Colour, Graphics, SpriteId, Tile, TilesetId};
use gimlet_project as project;
use gimlet_vm::{CellGrid, Error, Result};

use super::{Content, ElementId, Layers};
use crate::collisions::cell_grid;
use crate::instances::{point, position};
use crate::{Probe, World};

/// A quarter of a gigabyte of tile data.
const MOST_CELLS: u64 = 1 << 26;

#[derive(Clone, Debug)]
pub struct Tilemap {
    pub tileset: Option<TilesetId>,
    /// Relative to its layer's offset.
    pub position: [f32; 2],
    /// The bits of each cell that count when it is drawn or collided with.
    pub bit_mask: u32,
    /// A sprite laid out like the tile set, whose mask gives the tiles their shapes.
    pub collision_sprite: Option<(SpriteId, Rc<Mask>)>,
    /// How many frames of its tile set's animation have passed.
    pub(crate) frame: f64,
    columns: u32,
    rows: u32,
    cells: Vec<u32>,
}

impl Tilemap {
    /// Every bit that means something in a tile.
    pub const FULL_MASK: u32 = u32::MAX >> 1;

    pub(super) fn new(tileset: Option<TilesetId>, columns: u32, rows: u32, cells: Vec<u32>) -> Self {
        Self {
            tileset,
            position: [0.0; 2],
            bit_mask: Self::FULL_MASK,
            collision_sprite: None,
            frame: 0.0,
            columns,
            rows,
            cells,
        }
    }

    pub fn empty(tileset: Option<TilesetId>, columns: u32, rows: u32) -> Result<Self> {
        let mut map = Self::new(tileset, 0, 0, Vec::new());
        map.resize(columns, rows)?;
        Ok(map)
    }

    pub fn columns(&self) -> u32 {
        self.columns
    }

    pub fn rows(&self) -> u32 {
        self.rows
    }

    #[inline]
    pub fn get(&self, column: u32, row: u32) -> Option<u32> {
        self.cells.get(self.index(column, row)?).copied()
    }

    /// Says whether there is such a cell.
    pub fn set(&mut self, column: u32, row: u32, data: u32) -> bool {
        self.index(column, row).map(|index| self.cells[index] = data).is_some()
    }

    pub fn fill(&mut self, data: u32) {
        self.cells.fill(data);
    }

    pub(super) fn footprint(&self) -> usize {
        size_of_val(&self.cells[..])
    }

    /// Cells keep their places, and new ones are empty.
    pub fn resize(&mut self, columns: u32, rows: u32) -> Result<()> {
        if u64::from(columns.max(1)) * u64::from(rows.max(1)) > MOST_CELLS {
            return Err(Error::new(format!(
                "a tile map of {columns} x {rows} cells is too large: the limit is {MOST_CELLS} cells"
            )));
        }
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        self.cells = cells.map(|(column, row)| self.get(column, row).unwrap_or(0)).collect();
        (self.columns, self.rows) = (columns, rows);
        Ok(())
    }

    #[inline]
    fn index(&self, column: u32, row: u32) -> Option<usize> {
        (column < self.columns && row < self.rows).then(|| row as usize * self.columns as usize + column as usize)
    }
}

/// What the world needs to know of a tile set.
#[derive(Debug)]
pub(crate) struct TileRules {
    pub description: project::Tileset,
    /// With a frame for each tile. There is none if tiles collide as whole cells.
    pub mask: Option<Mask>,
}

/// Where the tile maps that were last asked about are, so that the next question need not find an element, its layer
/// and its tile set again. An id has one place in the table.
#[derive(Clone, Debug, Default)]
pub(super) struct ResolvedTilemaps([OnceCell<Resolved>; 8]);

#[derive(Clone, Debug)]
struct Resolved {
    id: ElementId,
    /// Its position among the room's elements.
    position: usize,
    grid: TileGrid,
    on_whole_pixels: Option<WholePixelGrid>,
}

impl ResolvedTilemaps {
    #[inline(always)]
    fn place_of(&self, id: ElementId) -> &OnceCell<Resolved> {
        &self.0[id.0.cast_unsigned() as usize % self.0.len()]
    }
}

impl Layers {
    pub(crate) fn forget_resolved(&mut self) {
        self.resolved.0.iter_mut().for_each(|place| _ = place.take());
    }
}

/// A tile map with its tile set, where it lies in the room.
#[derive(Clone, Copy)]
pub struct Tiles<'a> {
    pub map: &'a Tilemap,
    pub grid: TileGrid,
    on_whole_pixels: Option<&'a WholePixelGrid>,
    world: &'a World,
}

impl World {
    /// The tile map with this id among some room's layers.
    #[inline(always)]
    pub fn tiles<'a>(&'a self, layers: &'a Layers, id: ElementId) -> Option<Tiles<'a>> {
        self.resolved_tiles(layers, id).or_else(|| self.resolve_tiles(layers, id))
    }

    /// The same, if it has been asked about since the layers last changed.
    #[inline(always)]
    pub fn resolved_tiles<'a>(&'a self, layers: &'a Layers, id: ElementId) -> Option<Tiles<'a>> {
        let resolved = layers.resolved.place_of(id).get().filter(|resolved| resolved.id == id)?;
        let Content::Tilemap(map) = &layers.elements.get_index(resolved.position)?.1.content else { return None };
        Some(Tiles { map, grid: resolved.grid, on_whole_pixels: resolved.on_whole_pixels.as_ref(), world: self })
    }

    #[inline(never)]
    fn resolve_tiles<'a>(&'a self, layers: &'a Layers, id: ElementId) -> Option<Tiles<'a>> {
        let (position, _, element) = layers.elements.get_full(&id)?;
        let Content::Tilemap(map) = &element.content else { return None };
        let tileset = map.tileset.and_then(|tileset| self.tilesets.get(tileset));
        let [width, height] = tileset.map_or([0; 2], |tileset| tileset.description.tile_size);
        let grid = TileGrid {
            position: point(layers.get(element.layer)?.offset) + point(map.position),
            cell_size: Point::new(width.into(), height.into()),
            columns: map.columns,
            rows: map.rows,
        };
        let resolved = || Resolved { id, position, grid, on_whole_pixels: WholePixelGrid::of(&grid) };
        layers.resolved.place_of(id).get_or_init(resolved);
        Some(Tiles { map, grid, on_whole_pixels: None, world: self })
    }
}

impl<'a> Tiles<'a> {
    /// The tile data at a point of the room, if that is on the map.
    #[inline(always)]
    pub fn data_at(&self, point: Point) -> Option<u32> {
        let (column, row) = self.grid.cell_at(point)?;
        self.map.cells.get(row as usize * self.grid.columns as usize + column as usize).copied()
    }

    #[inline(always)]
    pub fn cells(&self) -> CellGrid<'a> {
        cell_grid(self.grid, &self.map.cells)
    }

    /// The bits of a cell that show that it has a tile, if the map lies on whole pixels.
    pub(crate) fn solid_bits(&self) -> Option<u32> {
        self.on_whole_pixels.map(|_| Tile(self.bit_mask()).index())
    }

    /// Which frame of its tile set's animation it shows.
    pub fn frame(&self) -> usize {
        let frames = self.tileset().and_then(|tileset| tileset.description.animations.iter().map(Vec::len).max());
        (self.map.frame as usize).checked_rem(frames.unwrap_or(1)).unwrap_or(0)
    }

    /// Draws the cells that are in view.
    pub fn draw(&self, graphics: &mut Graphics) -> gimlet_graphics::Result<()> {
        self.draw_shifted(graphics, [0.0; 2], Colour::WHITE)
    }

    pub(crate) fn draw_shifted(
        &self,
        graphics: &mut Graphics,
        shift: [f32; 2],
        tint: Colour,
    ) -> gimlet_graphics::Result<()> {
        let Some(tileset) = self.map.tileset else { return Ok(()) };
        let frame = self.map.frame as usize;
        if self.bit_mask() & Tilemap::FULL_MASK == Tilemap::FULL_MASK && tint == Colour::WHITE
            || !graphics.canvas.is_rendering()
        {
            let at = position(self.grid.position + point(shift));
            return graphics.draw_tile_map(tileset, &self.map.cells, self.map.columns as usize, frame, at);
        }
        let (columns, rows) = graphics.canvas.visible().map_or((0..self.map.columns, 0..self.map.rows), |view| {
            self.grid.cells_in(view.moved(-shift[0], -shift[1]))
        });
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            if let Some(tile) = self.tile(column, row) {
                graphics.draw_tile(
                    tileset,
                    tile,
                    frame,
                    position(self.grid.corner(column, row) + point(shift)),
                    tint,
                )?;
            }
        }
        Ok(())
    }

    pub(crate) fn touch(&self, probe: &Probe, rules: Rules) -> bool {
        let Some(tileset) = self.tileset() else { return false };
        if let Shape::Body(body) = &probe.shape
            && let Some(any) = self.any_under(body.bounds())
            && (!any || (body.is_filled() && self.are_filled()))
        {
            return any;
        }
        self.grid.overlaps(&probe.shape, rules, |column, row| {
            let tile = self.tile(column, row)?;
            Some(self.outline(tileset, tile).filter(|_| probe.is_precise).unwrap_or(TileShape::Filled))
        })
    }

    /// Whether a filled body would touch any tile, were the tiles filled too. It cannot tell if the map is on a
    /// fraction of a pixel, or the body is empty.
    #[inline(always)]
    pub(crate) fn any_under(&self, bounds: Rect) -> Option<bool> {
        let grid = self.on_whole_pixels.filter(|_| !bounds.is_empty())?;
        let Some([left, top, right, bottom]) = grid.cells_under(bounds) else { return Some(false) };
        let (cells, columns) = (&self.map.cells, self.grid.columns as usize);
        let [left, top, right, bottom] = [left as usize, top as usize, right as usize, bottom as usize];
        let has_tile = |data: u32| Tile(data & self.bit_mask()).index() != 0;
        let row = |row: usize| cells.get(row * columns + left..=row * columns + right).unwrap_or_default();
        Some((top..bottom + 1).flat_map(row).any(|&data| has_tile(data)))
    }

    /// Whether every tile is solid throughout its cell.
    #[inline(always)]
    pub(crate) fn are_filled(&self) -> bool {
        self.map.collision_sprite.is_none() && self.tileset().is_some_and(|tileset| tileset.mask.is_none())
    }

    #[inline(always)]
    fn tileset(&self) -> Option<&'a TileRules> {
        self.world.tilesets.get(self.map.tileset?)
    }

    #[inline(always)]
    fn bit_mask(&self) -> u32 {
        self.map.bit_mask & self.world.tile_bit_mask
    }

    #[inline]
    fn tile(&self, column: u32, row: u32) -> Option<Tile> {
        self.map.get(column, row).map(|data| Tile(data & self.bit_mask())).filter(|tile| tile.index() != 0)
    }

    fn outline(&self, tileset: &'a TileRules, tile: Tile) -> Option<TileShape<'a>> {
        let (mask, frame, [x, y]) = match &self.map.collision_sprite {
            Some((_, mask)) => (&**mask, 0, tileset.description.tile_corner(tile.index())?),
            None => (tileset.mask.as_ref()?, tile.index() as usize, [0; 2]),
        };
        let (mirror, flip, rotate) = (tile.is_mirrored(), tile.is_flipped(), tile.is_rotated());
        Some(TileShape::Masked { mask, frame, corner: Point::new(x.into(), y.into()), mirror, flip, rotate })
    }
}
