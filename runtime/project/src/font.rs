//! Fonts: glyphs that are already drawn, or an outline font to draw them from.

use crate::{File, Picture};

#[derive(Clone, Debug, PartialEq)]
pub struct Font {
    pub name: String,
    /// The typeface, such as `Arial`.
    pub family: String,
    /// What `font_get_size` gives.
    pub size: f32,
    pub bold: bool,
    pub italic: bool,
    pub source: FontSource,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FontSource {
    Atlas(FontAtlas),
    /// A TrueType or OpenType file, to be drawn `pixel_size` pixels to the em.
    Outline {
        file: File,
        pixel_size: f32,
        antialias: bool,
    },
    /// The typeface that comes with Gimlet, at this many pixels to the em.
    BuiltIn {
        pixel_size: f32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct FontAtlas {
    pub picture: Picture,
    /// In the order of their characters.
    pub glyphs: Vec<Glyph>,
    pub kerning: Vec<Kerning>,
    pub line_height: u32,
    /// From the top of a line to its baseline; 0 if the font does not say.
    pub ascender: i32,
    /// How far above the top of the line each glyph's picture starts.
    pub ascender_offset: i32,
    /// Present if alpha is a signed distance field: the padding round each glyph, in pixels.
    pub sdf_spread: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub character: char,
    /// Its top-left corner in the atlas.
    pub position: [u32; 2],
    pub size: [u32; 2],
    /// How far to the right of the pen it is drawn.
    pub offset: i32,
    /// How far the pen then moves.
    pub advance: i32,
}

/// An addition to the advance between two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kerning {
    pub first: char,
    pub second: char,
    pub amount: i32,
}
