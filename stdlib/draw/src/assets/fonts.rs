//! Asking about fonts, and making them from sprites.

use gimlet_graphics::{Font, FontId, Graphics, SpriteFont, SpriteId};
use gimlet_vm::{Context, EffectClass, Error, FromValue, Heap, ParameterType, Record, Value, builtin, record};

use super::font_effects;
use super::textures::Texture;
use crate::arguments::{Handled, Ref, Result};

gimlet_vm::topic!("Fonts");

/// A font, or -1 for the built-in one.
pub(super) struct AnyFont(pub Option<FontId>);

impl FromValue<'_> for AnyFont {
    const TYPE: ParameterType = ParameterType::Handle(FontId::HANDLE);
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, &value: &Value) -> gimlet_vm::Result<Self> {
        match FontId::of(value) {
            None if value.as_number() != Some(-1.0) => Err(Error::expected("a font", value)),
            id => Ok(Self(id)),
        }
    }
}

/// Whether a value is a font that has not been deleted.
#[builtin]
fn font_exists(graphics: &Graphics, font: Value) -> bool {
    FontId::of(font).is_some_and(|id| graphics.fonts.contains(id))
}

/// The name of a font asset.
#[builtin]
fn font_get_name(graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<String> {
    Ok(graphics.fonts.get(font)?.name.clone())
}

/// The name of a font's typeface.
#[builtin]
fn font_get_fontname(graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<String> {
    Ok(graphics.fonts.get(font)?.family.clone())
}

/// The size that a font was made at.
#[builtin]
fn font_get_size(graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<f32> {
    Ok(graphics.fonts.get(font)?.size)
}

/// Whether a font was made bold.
#[builtin]
fn font_get_bold(graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<bool> {
    Ok(graphics.fonts.get(font)?.bold)
}

/// Whether a font was made italic.
#[builtin]
fn font_get_italic(graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<bool> {
    Ok(graphics.fonts.get(font)?.italic)
}

/// The code of the first character that a font has ready.
#[builtin]
fn font_get_first(graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<u32> {
    Ok(graphics.fonts.get(font)?.characters().first().map_or(0, |&first| first.into()))
}

/// The code of the last character that a font has ready.
#[builtin]
fn font_get_last(graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<u32> {
    Ok(graphics.fonts.get(font)?.characters().last().map_or(0, |&last| last.into()))
}

/// The texture that a font's glyphs are on.
#[builtin]
fn font_get_texture(AnyFont(font): AnyFont) -> Texture {
    Texture::Font(font)
}

/// The left, top, right and bottom of a font's glyphs on their texture page.
#[builtin]
fn font_get_uvs(graphics: &mut Graphics, font: AnyFont) -> Result<[f32; 4]> {
    font_get_texture(font).edges(graphics)
}

/// A struct that describes a font and its glyphs, or `undefined` if there is no such font.
#[builtin]
fn font_get_info(heap: &mut Heap, graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<Option<Record>> {
    let Graphics { fonts, canvas, .. } = graphics;
    let Ok(font) = fonts.get(font) else { return Ok(None) };
    let (region, glyphs) = (font.region(canvas)?, heap.new_struct());
    let spread = font.field_spread();
    let padding = spread.unwrap_or(0) as f32;
    for character in font.characters() {
        let Some(glyph) = font.glyph(character).cloned() else { continue };
        let described = if let Some(frame) = glyph.frame {
            record!(heap, { "char": frame })
        } else {
            let place = glyph.picture.as_ref().map(|picture| picture.region(canvas)).transpose()?;
            let [x, y] = place.map_or(Ok([0.0; 2]), |place| canvas.corner_of(&place))?;
            let kerning = font.kerning_before(character).into_iter();
            let kerning: Vec<f32> = kerning.flat_map(|(first, amount)| [u32::from(first) as f32, amount]).collect();
            record!(heap, {
                "char": u32::from(character), "x": x + glyph.part.left, "y": y + glyph.part.top,
                "w": glyph.part.width(), "h": glyph.part.height(), "shift": glyph.advance,
                "offset": glyph.offset[0] + padding, "yoffset": glyph.offset[1] + font.ascender_offset + padding,
                "kerning": kerning,
            })
        };
        let key = heap.string(character.encode_utf8(&mut [0; 4]))?;
        glyphs.set_key(heap, key, described.0.into())?;
    }
    let texture =
        region.filter(|_| font.sprite.is_none()).map_or(Texture::None, |region| Texture::Page(region.texture));
    Ok(Some(record!(heap, {
        "name": font.family.as_str(), "size": font.size, "bold": font.bold, "italic": font.italic,
        "ascender": font.ascender(), "ascenderOffset": font.ascender_offset,
        "spriteIndex": SpriteId::handle_or_invalid(font.sprite), "texture": texture, "glyphs": glyphs,
        "freetype": font.is_rasterised_at_run_time(),
        "sdfEnabled": spread.is_some(), "sdfSpread": padding, "effectsEnabled": font.effects_enabled,
        "effectParams": font_effects::to_struct(heap, font.effects)?,
    })))
}

/// Gets a character of a font ready now, rather than when it is first drawn.
#[builtin]
fn font_cache_glyph(graphics: &mut Graphics, AnyFont(font): AnyFont, code: u32) -> Result {
    let glyph = graphics.fonts.get(font)?.glyph(char::from_u32(code).unwrap_or(' '));
    glyph.and_then(|glyph| glyph.picture.as_ref()).map(|picture| picture.region(&mut graphics.canvas)).transpose()?;
    Ok(())
}

/// Makes a font of a sprite whose frames are the characters from the code `first` on.
#[builtin]
fn font_add_sprite(
    graphics: &mut Graphics,
    Ref(sprite): Ref<SpriteId>,
    first: u32,
    proportional: bool,
    separation: f32,
) -> Result<Value> {
    let font = sprite_font(graphics, sprite, from_code(first), proportional, separation)?;
    Ok(graphics.fonts.add(font).handle())
}

/// Makes a font of a sprite whose frames are the characters of a string.
#[builtin]
fn font_add_sprite_ext(
    graphics: &mut Graphics,
    Ref(sprite): Ref<SpriteId>,
    characters: &str,
    proportional: bool,
    separation: f32,
) -> Result<Value> {
    let font = sprite_font(graphics, sprite, characters.chars(), proportional, separation)?;
    Ok(graphics.fonts.add(font).handle())
}

/// Replaces a font with one made as `font_add_sprite` does.
#[builtin]
fn font_replace_sprite(
    graphics: &mut Graphics,
    Ref(font): Ref<FontId>,
    Ref(sprite): Ref<SpriteId>,
    first: u32,
    proportional: bool,
    separation: f32,
) -> Result {
    let new = sprite_font(graphics, sprite, from_code(first), proportional, separation)?;
    Ok(graphics.fonts.replace(font, new, &mut graphics.canvas)?)
}

/// Replaces a font with one made as `font_add_sprite_ext` does.
#[builtin]
fn font_replace_sprite_ext(
    graphics: &mut Graphics,
    Ref(font): Ref<FontId>,
    Ref(sprite): Ref<SpriteId>,
    characters: &str,
    proportional: bool,
    separation: f32,
) -> Result {
    let new = sprite_font(graphics, sprite, characters.chars(), proportional, separation)?;
    Ok(graphics.fonts.replace(font, new, &mut graphics.canvas)?)
}

/// Deletes a font. If it is the current one, the built-in font takes over.
#[builtin]
fn font_delete(graphics: &mut Graphics, Ref(font): Ref<FontId>) -> Result {
    graphics.pen.text.font.take_if(|current| *current == font);
    Ok(graphics.fonts.delete(font, &mut graphics.canvas)?)
}

/// Sets whether the fonts that `font_add` makes from now on have smooth edges.
#[builtin]
fn font_add_enable_aa(graphics: &mut Graphics, enable: bool) {
    graphics.fonts.antialias = enable;
}

/// Whether the fonts that `font_add` makes have smooth edges.
#[builtin]
fn font_add_get_enable_aa(graphics: &Graphics) -> bool {
    graphics.fonts.antialias
}

fn from_code(first: u32) -> impl Iterator<Item = char> {
    (first..=char::MAX.into()).filter_map(char::from_u32)
}

fn sprite_font(
    graphics: &Graphics,
    sprite: SpriteId,
    characters: impl Iterator<Item = char>,
    proportional: bool,
    separation: f32,
) -> Result<Font> {
    let frames = graphics.sprites.get(sprite)?;
    let characters = characters.take(frames.frames().len()).collect();
    Ok(Font::from_sprite(frames, &SpriteFont { sprite, characters, proportional, separation }))
}
