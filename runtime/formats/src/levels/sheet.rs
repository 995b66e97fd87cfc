//! An editor's tile set as one of the game's.

use std::sync::Arc;

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{Color, File, LARGEST_PICTURE_SIDE, MaskKind, Picture, Tileset};
use image::{Rgba, RgbaImage, imageops};

use crate::context::Context;
use crate::limits;

pub(crate) struct Sheet {
    /// At first the picture's name. The index then changes it to the name of the game's tile set.
    pub name: String,
    /// The game has its own tile set for this picture, whose tile numbers and settings are used instead.
    pub is_replaced: bool,
    /// The picture, or the file that lists the colours.
    pub file: File,
    pub(super) place: Span,
    pub(super) tile_size: [u32; 2],
    pub(super) look: Look,
}

#[derive(PartialEq)]
pub(super) enum Look {
    Picture { margin: u32, spacing: u32 },
    Colors(Vec<Color>),
}

impl Sheet {
    pub(super) fn new(name: &str, file: File, place: Span, tile_size: [u32; 2], look: Look) -> Self {
        Self { name: name.to_owned(), is_replaced: false, file, place, tile_size, look }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (&self.name, self.file.path(), self.tile_size, &self.look)
            == (&other.name, other.file.path(), other.tile_size, &other.look)
    }

    /// An editor draws its tile 0 and a game never does, so each tile's number goes up by one.
    pub fn to_tileset(&self, context: &Context) -> Tileset {
        let mut tileset = Tileset {
            name: self.name.clone(),
            picture: Picture::Flat { size: [1, 1], color: Color::TRANSPARENT },
            sprite: None,
            mask: MaskKind::Rectangle,
            tile_size: self.tile_size,
            offset: [0; 2],
            separation: [0; 2],
            columns: 1,
            tile_count: 0,
            animations: Vec::new(),
            animation_fps: 15.0,
        };
        let picture = match self.look {
            Look::Picture { margin, spacing } => {
                self.rearrange(Tileset { offset: [margin; 2], separation: [spacing; 2], ..tileset.clone() })
            }
            Look::Colors(ref colors) => self.lay_out(colors.len() as u32, |number| {
                RgbaImage::from_pixel(self.tile_size[0], self.tile_size[1], Rgba(colors[number as usize].to_rgba()))
            }),
        };
        match picture {
            Ok(picture) => {
                tileset.fit_to(picture.dimensions().into());
                tileset.picture = Picture::Pixels(Arc::new(picture));
            }
            Err(why) => context.report(Diagnostic::error(why).at(self.place)),
        }
        tileset
    }

    fn rearrange(&self, mut original: Tileset) -> Result<RgbaImage, String> {
        let pixels = Picture::File(self.file.clone()).decode().map_err(|error| error.to_string())?;
        original.fit_to(pixels.dimensions().into());
        self.lay_out(original.tile_count, |number| {
            let ([x, y], [width, height]) = (original.tile_corner(number).unwrap_or_default(), self.tile_size);
            RgbaImage::from_fn(width, height, |across, down| *pixels.get_pixel(x + across, y + down))
        })
    }

    /// Lays the tiles out in a square picture, starting with the empty tile 0.
    fn lay_out(&self, count: u32, tile: impl Fn(u32) -> RgbaImage) -> Result<RgbaImage, String> {
        let ([width, height], columns) = (self.tile_size, count.isqrt() + 1);
        let size = [columns.saturating_mul(width), (count / columns + 1).saturating_mul(height)];
        if size.iter().any(|&side| side > LARGEST_PICTURE_SIDE) || limits::area(size) > limits::MOST_FLAT_PIXELS {
            return Err("these tiles together are too large for one picture".to_owned());
        }
        let mut picture = RgbaImage::new(size[0], size[1]);
        for number in 1..=count {
            let corner = [number % columns * width, number / columns * height].map(i64::from);
            imageops::replace(&mut picture, &tile(number - 1), corner[0], corner[1]);
        }
        Ok(picture)
    }
}
