//! A font of any kind, seen as glyphs that are pictures.

use std::rc::Rc;

use gimlet_project::{self as project, FontSource};
use rustc_hash::FxHashMap;

use super::baked;
use super::field::FontEffects;
use super::outline::Outline;
use crate::assets::{Bitmap, Sprite};
use crate::device::{Canvas, Region};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::registry::{FontId, Registry, SpriteId};

/// Stands in for a character that a font lacks, if the font has it.
const MISSING: char = '\u{25af}';
/// The built-in font's pixels to the em, which make its letters 9 wide.
const DEFAULT_PIXEL_SIZE: f32 = 15.0;

pub struct Font {
    pub name: String,
    /// The typeface, such as `Arial`.
    pub family: String,
    pub size: f32,
    pub bold: bool,
    pub italic: bool,
    /// The sprite that it was made from.
    pub sprite: Option<SpriteId>,
    /// How far above the top of the line its glyphs start, which their offsets include.
    pub ascender_offset: f32,
    /// They show only on a distance field, and only while they are enabled.
    pub effects: FontEffects,
    pub effects_enabled: bool,
    pub(super) field_spread: Option<u32>,
    pub(super) line_height: f32,
    pub(super) ascender: f32,
    pub(super) glyphs: FxHashMap<char, Glyph>,
    pub(super) kerning: FxHashMap<(char, char), f32>,
    /// Where further glyphs come from.
    pub(super) outline: Option<Outline>,
}

/// One character's picture and width.
#[derive(Clone, Default)]
pub struct Glyph {
    pub picture: Option<Rc<Bitmap>>,
    /// The part of the picture that it is.
    pub part: Rect,
    /// From the pen, at the top of the line, to the part's top left corner.
    pub offset: Point,
    pub advance: f32,
    /// The frame of the sprite that it was made from.
    pub frame: Option<usize>,
}

/// How a sprite's frames become glyphs.
pub struct SpriteFont {
    pub sprite: SpriteId,
    /// The character of each frame.
    pub characters: Vec<char>,
    /// Whether each is only as wide as its opaque pixels.
    pub proportional: bool,
    pub separation: f32,
}

impl Font {
    /// Whether its glyphs are drawn from a font file as they are needed, and not taken from pictures.
    pub fn is_rasterised_at_run_time(&self) -> bool {
        self.outline.is_some()
    }

    pub(super) fn blank(size: f32) -> Self {
        Self {
            name: String::new(),
            family: String::new(),
            size,
            bold: false,
            italic: false,
            sprite: None,
            ascender_offset: 0.0,
            effects: FontEffects::default(),
            effects_enabled: false,
            field_spread: None,
            line_height: 0.0,
            ascender: 0.0,
            glyphs: FxHashMap::default(),
            kerning: FxHashMap::default(),
            outline: None,
        }
    }

    /// A font from a TrueType or OpenType file, `pixel_size` pixels to the em.
    pub fn from_outlines(file: &[u8], pixel_size: f32, antialias: bool) -> Result<Self> {
        Ok(Outline::parse(file, pixel_size, antialias)?.into_font())
    }

    /// The typeface that comes with Gimlet.
    pub fn built_in(pixel_size: f32) -> Result<Self> {
        Self::from_outlines(dejavu::sans_mono::regular(), pixel_size, true)
    }

    pub fn from_sprite(sprite: &Sprite, settings: &SpriteFont) -> Self {
        baked::from_sprite(sprite, settings)
    }

    pub fn line_height(&self) -> f32 {
        self.line_height
    }

    /// How far beyond each letter's edge its picture reaches, if the pictures are distance fields.
    pub fn field_spread(&self) -> Option<u32> {
        self.field_spread
    }

    /// Draws the letters again, as distance fields or not, and says whether it could: only outlines can be.
    pub fn set_field_spread(&mut self, spread: Option<u32>, canvas: &mut Canvas) -> bool {
        if self.outline.is_some() && self.field_spread != spread {
            self.release(canvas);
            self.glyphs.clear();
            self.field_spread = spread;
        }
        self.field_spread == spread
    }

    /// From the top of a line to its baseline.
    pub fn ascender(&self) -> f32 {
        self.ascender
    }

    /// The characters that have been rasterised, in order. This first rasterises those of ASCII.
    pub fn characters(&mut self) -> Vec<char> {
        for character in ' '..='~' {
            self.prepare(character);
        }
        let mut characters: Vec<char> = self.glyphs.keys().copied().collect();
        characters.sort_unstable();
        characters
    }

    /// The glyph of a character, or of what stands in for it.
    pub fn glyph(&mut self, character: char) -> Option<&Glyph> {
        let stand_in = if character.is_whitespace() || character.is_control() { ' ' } else { MISSING };
        let found = [character, stand_in, ' '].into_iter().find(|&candidate| self.prepare(candidate))?;
        self.glyphs.get(&found)
    }

    /// What is added to the advance between two characters.
    pub fn kerning(&self, first: char, second: char) -> f32 {
        match &self.outline {
            Some(outline) => outline.kerning(first, second),
            None => self.kerning.get(&(first, second)).copied().unwrap_or(0.0),
        }
    }

    /// The characters that change the advance when they come before this one, and by how much.
    pub fn kerning_before(&self, second: char) -> Vec<(char, f32)> {
        let pairs = self.kerning.iter().filter(|(pair, _)| pair.1 == second);
        let mut firsts: Vec<_> = pairs.map(|(pair, &amount)| (pair.0, amount)).collect();
        firsts.sort_by_key(|&(first, _)| first);
        firsts
    }

    /// Where its glyphs are: their common picture, or else the whole page of the first.
    pub fn region(&mut self, canvas: &mut Canvas) -> Result<Option<Region>> {
        let characters = self.characters();
        let mut pictures = characters.iter().filter_map(|character| self.glyphs.get(character)?.picture.as_ref());
        let Some(first) = pictures.next() else { return Ok(None) };
        let region = first.region(canvas)?;
        if pictures.all(|picture| Rc::ptr_eq(picture, first)) {
            return Ok(Some(region));
        }
        Ok(Some(Region::whole(region.texture, canvas.texture_size(region.texture)?)))
    }

    /// Whether the font has the character, which is rasterised if this is its first use.
    fn prepare(&mut self, character: char) -> bool {
        if self.glyphs.contains_key(&character) {
            return true;
        }
        let glyph = self.outline.as_ref().and_then(|outline| outline.rasterise(character, self.field_spread));
        glyph.map(|glyph| self.glyphs.insert(character, glyph)).is_some()
    }

    fn footprint(&self) -> usize {
        let drawn = |glyph: &Glyph| glyph.picture.as_ref().map_or(0, |picture| picture.size().pixels() * 4);
        let outlines =
            self.outline.as_ref().map(|outline| outline.footprint() + self.glyphs.values().map(drawn).sum::<usize>());
        self.glyphs.len() * size_of::<Glyph>() + outlines.unwrap_or(0)
    }

    fn release(&self, canvas: &mut Canvas) {
        self.glyphs.values().filter_map(|glyph| glyph.picture.as_ref()).for_each(|picture| picture.release(canvas));
    }
}

/// How the name of a font that a game makes starts.
const MADE_PREFIX: &str = "__newfont";

/// All of a game's fonts, and the built-in one. Each is read when it is first used.
pub struct Fonts {
    all: Registry<FontId, Entry>,
    default: Option<Font>,
    made: usize,
    /// Whether fonts that are added from files get smooth edges.
    pub antialias: bool,
}

enum Entry {
    Unread(project::Font),
    Ready(Box<Font>),
}

impl Fonts {
    pub(crate) fn load(fonts: &[project::Font]) -> Self {
        Self { all: fonts.iter().cloned().map(Entry::Unread).collect(), default: None, made: 0, antialias: true }
    }

    /// Adds or replaces one of the project's fonts.
    pub(crate) fn reload(&mut self, id: FontId, font: &project::Font, canvas: &mut Canvas) {
        if let Ok(Entry::Ready(old)) = self.all.remove(id) {
            old.release(canvas);
        }
        self.all.put(id, Entry::Unread(font.clone()));
    }

    /// The bytes of those that the game has made.
    pub(crate) fn footprint(&self) -> usize {
        self.all.footprint(|entry| match entry {
            Entry::Ready(font) if font.name.starts_with(MADE_PREFIX) => font.footprint(),
            _ => 0,
        })
    }

    /// How many ids have been given out.
    pub fn issued(&self) -> usize {
        self.all.issued()
    }

    pub fn contains(&self, id: FontId) -> bool {
        self.all.contains(id)
    }

    /// Oldest first.
    pub fn ids(&self) -> Vec<FontId> {
        self.all.ids()
    }

    /// A font, or with no id the built-in one.
    pub fn get(&mut self, id: Option<FontId>) -> Result<&mut Font> {
        match id {
            Some(id) => self.all.get_mut(id)?.font(),
            None => match &mut self.default {
                Some(font) => Ok(font),
                empty => Ok(empty.insert(Font::built_in(DEFAULT_PIXEL_SIZE)?)),
            },
        }
    }

    /// Adds a font that the game has made, and names it.
    pub fn add(&mut self, font: Font) -> FontId {
        let name = format!("{MADE_PREFIX}{}", self.made);
        self.made += 1;
        self.all.add(Entry::Ready(Box::new(Font { name, ..font })))
    }

    /// Puts another font in the place of one, under its name.
    pub fn replace(&mut self, id: FontId, font: Font, canvas: &mut Canvas) -> Result<()> {
        let old = self.get(Some(id))?;
        old.release(canvas);
        *old = Font { name: std::mem::take(&mut old.name), ..font };
        Ok(())
    }

    pub fn delete(&mut self, id: FontId, canvas: &mut Canvas) -> Result<()> {
        if let Entry::Ready(font) = self.all.remove(id)? {
            font.release(canvas);
        }
        Ok(())
    }
}

impl Entry {
    fn font(&mut self) -> Result<&mut Font> {
        match self {
            Self::Ready(font) => Ok(font),
            Self::Unread(description) => {
                *self = Self::Ready(Box::new(read(description)?));
                self.font()
            }
        }
    }
}

fn read(description: &project::Font) -> Result<Font> {
    let font = match &description.source {
        FontSource::Atlas(atlas) => baked::from_atlas(atlas),
        FontSource::BuiltIn { pixel_size } => Font::built_in(*pixel_size)?,
        FontSource::Outline { file, pixel_size, antialias } => {
            let bytes = file.read().map_err(|error| crate::GraphicsError::BadFont(error.to_string()))?;
            Font::from_outlines(&bytes, *pixel_size, *antialias)?
        }
    };
    let project::Font { name, family, size, bold, italic, .. } = description;
    Ok(Font { name: name.clone(), family: family.clone(), size: *size, bold: *bold, italic: *italic, ..font })
}
