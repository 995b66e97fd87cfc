//! The cells of a tile map as bodies.

use std::ops::Range;

use crate::body::Pixels;
use crate::{Body, Mask, MaskKind, Point, Rect, Rules, Shape};

/// Where the cells of a tile map lie in the room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileGrid {
    pub position: Point,
    pub cell_size: Point,
    pub columns: u32,
    pub rows: u32,
}

/// The solid part of an occupied cell.
#[derive(Clone, Copy, Debug)]
pub enum TileShape<'a> {
    Filled,
    /// The piece of one frame of a mask whose top-left pixel is `corner`: mirrored, flipped, then turned clockwise.
    Masked {
        mask: &'a Mask,
        frame: usize,
        corner: Point,
        mirror: bool,
        flip: bool,
        rotate: bool,
    },
}

impl TileGrid {
    /// The column and row that hold a point, if it is on the map.
    #[inline]
    pub fn cell_at(&self, point: Point) -> Option<(u32, u32)> {
        let index = |at: f64, count: u32| (0.0..f64::from(count)).contains(&at).then_some(at as u32);
        let offset = point - self.position;
        index(offset.x / self.cell_size.x, self.columns).zip(index(offset.y / self.cell_size.y, self.rows))
    }

    /// The columns and rows of the cells that `area` touches.
    #[inline]
    pub fn cells_in(&self, area: Rect) -> (Range<u32>, Range<u32>) {
        let span = |from: f32, to: f32, start: f64, size: f64, count: u32| {
            let cell = |at: f32| (f64::from(at) - start) / size;
            cell(from) as u32..((cell(to) + 1.0) as u32).min(count)
        };
        (
            span(area.left, area.right, self.position.x, self.cell_size.x, self.columns),
            span(area.top, area.bottom, self.position.y, self.cell_size.y, self.rows),
        )
    }

    /// The top-left corner of a cell.
    pub fn corner(&self, column: u32, row: u32) -> Point {
        self.position + Point::new(f64::from(column) * self.cell_size.x, f64::from(row) * self.cell_size.y)
    }

    /// Whether `shape` touches a cell for which `tile`, given the column and row, has something.
    pub fn overlaps<'a>(&self, shape: &Shape, rules: Rules, tile: impl Fn(u32, u32) -> Option<TileShape<'a>>) -> bool {
        let (columns, mut rows) = self.cells_in(shape.reach());
        let touches =
            |column, row| tile(column, row).is_some_and(|tile| shape.overlaps(&self.body(column, row, tile), rules));
        rows.any(|row| columns.clone().any(|column| touches(column, row)))
    }

    fn body<'a>(&self, column: u32, row: u32, tile: TileShape<'a>) -> Body<'a> {
        let (top_left, half) = (self.corner(column, row), self.cell_size * 0.5);
        let pixels = match tile {
            TileShape::Masked { mask, frame, corner, mirror, flip, rotate } if mask.kind() != MaskKind::Rectangle => {
                let sign = |reversed| if reversed { -1.0 } else { 1.0 };
                let (right, below) = (Point::new(sign(mirror), 0.0), Point::new(0.0, sign(flip)));
                let (across, down) = if rotate { (below * -1.0, right) } else { (right, below) };
                Some(Pixels { mask, frame, anchor: top_left + half, origin: corner + half, across, down })
            }
            _ => None,
        };
        Body { bounds: Rect::between(top_left, top_left + self.cell_size), pixels, is_tile: true }
    }
}
