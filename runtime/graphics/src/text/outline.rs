//! TrueType and OpenType fonts, rasterised a character at a time.

use std::rc::Rc;
use std::sync::Arc;

use fontdue::FontSettings;
use gimlet_project::Picture;
use image::{Rgba, RgbaImage};

use super::field::make_field;
use super::font::{Font, Glyph};
use crate::assets::Bitmap;
use crate::error::{GraphicsError, Result};
use crate::geometry::Size;

/// The largest font size, in pixels per em: about the height of a large screen.
const LARGEST: f32 = 2048.0;

pub(super) struct Outline {
    face: fontdue::Font,
    pixel_size: f32,
    antialias: bool,
}

impl Outline {
    pub fn parse(file: &[u8], pixel_size: f32, antialias: bool) -> Result<Self> {
        if !(1.0..=LARGEST).contains(&pixel_size) {
            return Err(GraphicsError::BadFont(format!("its size must be between 1 and {LARGEST} pixels")));
        }
        let settings = FontSettings { scale: pixel_size, load_substitutions: false, ..FontSettings::default() };
        let face = fontdue::Font::from_bytes(file, settings).map_err(|why| GraphicsError::BadFont(why.to_owned()))?;
        Ok(Self { face, pixel_size, antialias })
    }

    pub fn into_font(self) -> Font {
        let lines = self.face.horizontal_line_metrics(self.pixel_size);
        let blank = Font::blank(self.pixel_size);
        Font {
            family: self.face.name().unwrap_or_default().to_owned(),
            line_height: lines.map_or(self.pixel_size, |lines| lines.new_line_size).ceil(),
            ascender: self.ascender(),
            outline: Some(self),
            ..blank
        }
    }

    /// About how many bytes its curves take.
    pub fn footprint(&self) -> usize {
        const PER_GLYPH: usize = 2048;
        usize::from(self.face.glyph_count()) * PER_GLYPH
    }

    pub fn kerning(&self, first: char, second: char) -> f32 {
        self.face.horizontal_kern(first, second, self.pixel_size).unwrap_or(0.0).round()
    }

    /// Advances are whole pixels, so that letters stay sharp.
    pub fn rasterise(&self, character: char, field_spread: Option<u32>) -> Option<Glyph> {
        if !self.face.has_glyph(character) || character.is_control() {
            return None;
        }
        let metrics = self.face.metrics(character, self.pixel_size);
        let advance = metrics.advance_width.round();
        if metrics.width == 0 || metrics.height == 0 || metrics.width.max(metrics.height) > 2 * LARGEST as usize {
            return Some(Glyph { advance, ..Glyph::default() });
        }
        // A clear pixel all round lets filtering soften the edges.
        let margin = field_spread.unwrap_or(1);
        let size = Size::new(metrics.width as u32 + 2 * margin, metrics.height as u32 + 2 * margin);
        let mut pixels = RgbaImage::from_pixel(size.width, size.height, Rgba([255, 255, 255, 0]));
        for (at, coverage) in self.face.rasterize(character, self.pixel_size).1.into_iter().enumerate() {
            let alpha = if self.antialias { coverage } else { coverage / 128 * u8::MAX };
            pixels[((at % metrics.width) as u32 + margin, (at / metrics.width) as u32 + margin)][3] = alpha;
        }
        if let Some(spread) = field_spread {
            make_field(&mut pixels, spread);
        }
        let top = self.ascender() - metrics.ymin as f32 - metrics.height as f32;
        let picture = Some(Rc::new(Bitmap::new(Picture::Pixels(Arc::new(pixels)), size, None, false)));
        let offset = [metrics.xmin as f32, top].map(|start| start - margin as f32);
        Some(Glyph { picture, part: size.into(), offset, advance, frame: None })
    }

    fn ascender(&self) -> f32 {
        self.face.horizontal_line_metrics(self.pixel_size).map_or(self.pixel_size, |lines| lines.ascent).round()
    }
}
