//! The ways to draw a picture, which are the same for a sprite's frame and for a surface.

use gimlet_project::NineSlice;

use super::{MAX_COPIES, nine_slice};
use crate::Graphics;
use crate::colour::{Colour, Tint};
use crate::device::Region;
use crate::error::Result;
use crate::geometry::{Placement, Point, Rect};
use crate::registry::{SpriteId, SurfaceId};

/// Something that can be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Image {
    /// A sprite and an image index, which wraps around.
    Sprite(SpriteId, f64),
    Surface(SurfaceId),
}

/// The directions in which a picture is repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub across: bool,
    pub down: bool,
}

impl Repeat {
    pub const BOTH: Repeat = Repeat { across: true, down: true };
}

/// An [`Image`] that is on the graphics card.
struct Source {
    region: Region,
    origin: Point,
    nine_slice: Option<NineSlice>,
}

impl Graphics {
    /// Draws a picture with its origin at the placement.
    #[inline]
    pub fn draw(&mut self, image: Image, placement: Placement, colour: Colour) -> Result<()> {
        if let Some(source) = self.source(image)? {
            self.draw_source(&source, placement, colour);
        }
        Ok(())
    }

    /// Draws a picture to fill `rect`.
    pub fn draw_stretched(&mut self, image: Image, rect: Rect, colour: Colour) -> Result<()> {
        if let Some(source) = self.source(image)? {
            let whole = Rect::from(source.region.size);
            let (xscale, yscale) = (rect.width() / whole.width(), rect.height() / whole.height());
            let placement = Placement::at(rect.left, rect.top).scaled(xscale, yscale);
            self.draw_source(&Source { origin: [0.0; 2], ..source }, placement, colour);
        }
        Ok(())
    }

    /// Draws a part of a picture with its top left corner at the placement. What lies outside the picture is left out.
    pub fn draw_part(&mut self, image: Image, part: Rect, placement: Placement, tint: Tint) -> Result<()> {
        if let Some(Source { region, .. }) = self.source(image)?
            && let Some(inside) = part.clipped_to(region.size.into())
        {
            let corners = placement.transform().corners(inside.moved(-part.left, -part.top));
            self.canvas.quad(region.texture, corners, region.part(inside).corners(), tint);
        }
        Ok(())
    }

    /// Draws a picture between any four corners, clockwise from its top left.
    pub fn draw_between(&mut self, image: Image, corners: [Point; 4], tint: Tint) -> Result<()> {
        if let Some(Source { region, .. }) = self.source(image)? {
            self.canvas.quad(region.texture, corners, region.uv.corners(), tint);
        }
        Ok(())
    }

    /// Repeats a picture, unturned, over all that the camera shows. One copy has its origin at the placement.
    pub fn draw_tiled(&mut self, image: Image, placement: Placement, repeat: Repeat, colour: Colour) -> Result<()> {
        let Some(Source { region, origin: [x, y], .. }) = self.source(image)? else { return Ok(()) };
        let [[left, top], _, [right, bottom], _] =
            placement.turned(0.0).transform().corners(Rect::from(region.size).moved(-x, -y));
        let first = Rect { left, top, right, bottom };
        let (span, view) = (first.ordered(), self.canvas.visible().unwrap_or(self.canvas.state().target.size.into()));
        let copies = |repeated: bool, start: f32, length: f32, from: f32, to: f32| {
            let skipped = ((from - start) / length).floor();
            if repeated { (skipped, ((to - start) / length).ceil() - skipped) } else { (0.0, 1.0) }
        };
        let (first_column, columns) = copies(repeat.across, span.left, span.width(), view.left, view.right);
        let (first_row, rows) = copies(repeat.down, span.top, span.height(), view.top, view.bottom);
        if !(1.0..=MAX_COPIES).contains(&(columns * rows)) || !self.canvas.take_copies(columns * rows) {
            return Ok(());
        }
        for row in (0..rows as u32).map(|row| first_row + row as f32) {
            for column in (0..columns as u32).map(|column| first_column + column as f32) {
                let copy = first.moved(column * span.width(), row * span.height());
                self.canvas.quad(region.texture, copy.corners(), region.uv.corners(), colour.into());
            }
        }
        Ok(())
    }

    #[inline]
    fn draw_source(&mut self, source: &Source, placement: Placement, colour: Colour) {
        let &Source { ref region, origin, .. } = source;
        if let Some(slices) = &source.nine_slice {
            return nine_slice::draw(&mut self.canvas, region, slices, origin, placement, colour);
        }
        let corners = placement.transform().corners(Rect::from(region.size).moved(-origin[0], -origin[1]));
        self.canvas.quad(region.texture, corners, region.uv.corners(), colour.into());
    }

    /// What to draw, if there is anything and anywhere to draw it.
    #[inline]
    fn source(&mut self, image: Image) -> Result<Option<Source>> {
        match image {
            Image::Sprite(id, index) => {
                let sprite = self.sprites.get(id)?;
                if !self.canvas.is_rendering() {
                    return Ok(None);
                }
                let Some(frame) = sprite.frame(index) else { return Ok(None) };
                let (region, origin) = (frame.region(&mut self.canvas)?, sprite.origin.map(|n| n as f32));
                Ok(Some(Source { region, origin, nine_slice: sprite.nine_slice }))
            }
            Image::Surface(id) => {
                let region = self.surfaces.get(id)?.region();
                if self.canvas.state().target.colour.contains(&Some(region.texture)) {
                    self.canvas.warn("a surface cannot be drawn onto itself, so it was left out");
                    return Ok(None);
                }
                Ok(self.canvas.is_rendering().then_some(Source { region, origin: [0.0; 2], nine_slice: None }))
            }
        }
    }
}
