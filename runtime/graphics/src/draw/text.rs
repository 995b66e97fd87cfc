//! Drawing and measuring text.

use crate::Graphics;
use crate::colour::Tint;
use crate::device::{Canvas, Program};
use crate::error::Result;
use crate::geometry::{Placement, Point, Rect};
use crate::registry::FontId;
use crate::text::{Alignment, Coat, Font, FontEffects, Paragraph, Wrap};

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
        let (canvas, font) = (&mut self.canvas, self.fonts.get(style.font)?);
        let block = Block { paragraph: Paragraph::new(font, text, wrap), style, at };
        // A game's own shader is given a distance field as it is.
        let Some(spread) = font.field_spread().filter(|_| canvas.state().program == Program::Standard) else {
            return block.draw(canvas, font, [0.0; 2], tint);
        };
        let effects = if font.effects_enabled { font.effects } else { FontEffects::default() };
        let was_linear = std::mem::replace(&mut canvas.state_mut().gpu.samplers[0].linear, true);
        let outcome = effects.coats(spread).try_for_each(|Coat { program, colour, offset }| {
            canvas.state_mut().program = program;
            block.draw(canvas, font, offset, Tint(tint.0.map(|corner| corner.times(colour))))
        });
        let state = canvas.state_mut();
        (state.program, state.gpu.samplers[0].linear) = (Program::Standard, was_linear);
        outcome
    }
}

/// Text that has been laid out and placed.
struct Block<'a> {
    paragraph: Paragraph<'a>,
    style: TextStyle,
    at: Placement,
}

impl Block<'_> {
    fn draw(&self, canvas: &mut Canvas, font: &mut Font, [left, top]: Point, tint: Tint) -> Result<()> {
        let Self { paragraph, style, at } = self;
        let (transform, top) = (at.transform(), top + style.vertical.start(paragraph.aligned_height()));
        for line in &paragraph.lines {
            let (start, y) = (left + style.horizontal.start(line.width), top + line.top);
            let (mut x, mut previous) = (0.0, None);
            for character in line.text.chars() {
                x += previous.replace(character).map_or(0.0, |previous| paragraph.gap(font, previous, character));
                let Some(glyph) = font.glyph(character) else { continue };
                if let Some(picture) = &glyph.picture {
                    let (region, [dx, dy]) = (picture.region(canvas)?, glyph.offset);
                    let drawn = Rect::sized(start + x + dx, y + dy, glyph.part.width(), glyph.part.height());
                    let tint = tint.strip(x / line.width, (x + glyph.advance) / line.width);
                    canvas.quad(region.texture, transform.corners(drawn), region.part(glyph.part).corners(), tint);
                }
                x += glyph.advance + if character == ' ' { line.stretch } else { 0.0 };
            }
        }
        Ok(())
    }
}
