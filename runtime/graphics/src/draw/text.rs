//! Drawing and measuring text.

use crate::Graphics;
use crate::colour::Tint;
use crate::error::Result;
use crate::geometry::{Placement, Rect};
use crate::registry::FontId;
use crate::text::{Alignment, Paragraph, Wrap};

/// A font, and which part of the text lies at the position that it is drawn at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    /// None for the built-in font.
    pub font: Option<FontId>,
    pub horizontal: Alignment,
    pub vertical: Alignment,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { font: None, horizontal: Alignment::Start, vertical: Alignment::Start }
    }
}

impl Graphics {
    /// Breaks text into lines, which can then be measured.
    pub fn lay_out<'a>(&mut self, text: &'a str, font: Option<FontId>, wrap: Wrap) -> Result<Paragraph<'a>> {
        Ok(Paragraph::new(self.fonts.get(font)?, text, wrap))
    }

    /// Draws text. The tint runs across each line, and down each letter.
    pub fn draw_text(&mut self, text: &str, style: TextStyle, wrap: Wrap, at: Placement, tint: Tint) -> Result<()> {
        if !self.canvas.is_rendering() {
            return Ok(());
        }
        let font = self.fonts.get(style.font)?;
        let (paragraph, transform) = (Paragraph::new(font, text, wrap), at.transform());
        let mut y = style.vertical.start(paragraph.height());
        for line in &paragraph.lines {
            let start = style.horizontal.start(line.width);
            let (mut x, mut previous) = (0.0, None);
            for character in line.text.chars() {
                x += previous.replace(character).map_or(0.0, |previous| font.kerning(previous, character));
                let Some(glyph) = font.glyph(character) else { continue };
                if let Some(picture) = &glyph.picture {
                    let (region, [dx, dy]) = (picture.region(&mut self.canvas)?, glyph.offset);
                    let drawn = Rect::sized(start + x + dx, y + dy, glyph.part.width(), glyph.part.height());
                    let tint = tint.strip(x / line.width, (x + glyph.advance) / line.width);
                    self.canvas.quad(region.texture, transform.corners(drawn), region.part(glyph.part).corners(), tint);
                }
                x += glyph.advance;
            }
            y += paragraph.separation;
        }
        Ok(())
    }
}
