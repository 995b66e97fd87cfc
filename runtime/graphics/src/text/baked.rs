//! Fonts whose glyphs are pictures already: GameMaker's atlases, and sprites.

use std::rc::Rc;

use gimlet_project::{FontAtlas, Picture};

use super::font::{Font, Glyph, SpriteFont};
use crate::assets::{Bitmap, Sprite};
use crate::geometry::{Rect, Size};

pub(super) fn from_atlas(atlas: &FontAtlas) -> Font {
    // The picture matters only as far as the glyphs reach, so it need not be opened to be measured.
    let reach = |axis: usize| {
        let ends = atlas.glyphs.iter().map(|glyph| glyph.position[axis].saturating_add(glyph.size[axis]));
        ends.max().unwrap_or(0).saturating_add(1)
    };
    let picture = Rc::new(Bitmap::new(atlas.picture.clone(), Size::new(reach(0), reach(1)), None, false));
    let padding = atlas.sdf_spread.unwrap_or(0) as f32;
    let glyphs = atlas.glyphs.iter().map(|glyph| {
        let ([x, y], [width, height]) = (glyph.position.map(|n| n as f32), glyph.size.map(|n| n as f32));
        let offset = [glyph.offset as f32 - padding, -(atlas.ascender_offset as f32) - padding];
        let picture = (glyph.character != ' ').then(|| picture.clone());
        (
            glyph.character,
            Glyph {
                picture,
                part: Rect::sized(x, y, width, height),
                offset,
                advance: glyph.advance as f32,
                frame: None,
            },
        )
    });
    Font {
        line_height: atlas.line_height as f32,
        ascender_offset: atlas.ascender_offset as f32,
        ascender: atlas.ascender as f32,
        glyphs: glyphs.collect(),
        kerning: atlas.kerning.iter().map(|pair| ((pair.first, pair.second), pair.amount as f32)).collect(),
        field_spread: atlas.sdf_spread.map(|spread| spread.max(1)),
        ..Font::blank(0.0)
    }
}

pub(super) fn from_sprite(sprite: &Sprite, settings: &SpriteFont) -> Font {
    let height = sprite.size().height as f32;
    let mut font = Font { sprite: Some(settings.sprite), line_height: height, ascender: height, ..Font::blank(height) };
    font.family.clone_from(&sprite.name);
    let [origin_x, origin_y] = sprite.origin.map(|n| n as f32);
    for (index, (&character, frame)) in settings.characters.iter().zip(sprite.frames()).enumerate() {
        let mut part = Rect::from(frame.size());
        if settings.proportional {
            (part.left, part.right) = (frame.opaque_part().left, frame.opaque_part().right);
        }
        let bitmap = || Rc::new(Bitmap::new(Picture::Pixels(frame.pixels().clone()), frame.size(), None, false));
        let offset = [if settings.proportional { 0.0 } else { -origin_x }, -origin_y];
        let advance = part.width() + settings.separation;
        let picture = (character != ' ').then(bitmap);
        font.glyphs.insert(character, Glyph { picture, part, offset, advance, frame: Some(index) });
    }
    let widest = font.glyphs.values().map(|glyph| glyph.advance).fold(0.0, f32::max);
    font.glyphs.entry(' ').or_insert(Glyph { advance: widest, ..Glyph::default() });
    font
}
