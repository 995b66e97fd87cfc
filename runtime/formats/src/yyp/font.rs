//! Fonts, which GameMaker saves with their glyphs already drawn.

use gimlet_project::{Font, FontAtlas, FontSource, Glyph, Kerning};

use super::json::Node;
use super::sprite::picture_beside;
use crate::limits::{COORDINATE, PICTURE_OFFSET};

pub(super) fn read(name: String, root: Node) -> Font {
    let mut glyphs: Vec<_> = root.get("glyphs").entries().filter_map(|(_, glyph)| read_glyph(glyph)).collect();
    glyphs.sort_by_key(|glyph| glyph.character);
    let tallest = glyphs.iter().map(|glyph| glyph.size[1]).max().unwrap_or(0);
    let atlas = FontAtlas {
        picture: picture_beside(root, root.file.stem(), [1, 1]),
        glyphs,
        kerning: root.get("kerningPairs").items().filter_map(read_kerning).collect(),
        line_height: Some(root.get("lineHeight").within(PICTURE_OFFSET))
            .filter(|&height| height > 0)
            .unwrap_or(tallest),
        ascender: root.get("ascender").within(COORDINATE),
        ascender_offset: root.get("ascenderOffset").within(COORDINATE),
        sdf_spread: root.get("usesSDF").flag().then(|| root.get("sdfSpread").within(PICTURE_OFFSET)),
    };
    Font {
        name,
        family: root.get("fontName").text().to_owned(),
        size: root.get("size").number_or(12.0),
        bold: root.get("bold").flag(),
        italic: root.get("italic").flag(),
        source: FontSource::Atlas(atlas),
    }
}

fn read_glyph(glyph: Node) -> Option<Glyph> {
    Some(Glyph {
        character: read_character(glyph.get("character"))?,
        position: ["x", "y"].map(|key| glyph.get(key).within(PICTURE_OFFSET)),
        size: ["w", "h"].map(|key| glyph.get(key).within(PICTURE_OFFSET)),
        offset: glyph.get("offset").within(COORDINATE),
        advance: glyph.get("shift").within(COORDINATE),
    })
}

fn read_kerning(pair: Node) -> Option<Kerning> {
    Some(Kerning {
        first: read_character(pair.get("first"))?,
        second: read_character(pair.get("second"))?,
        amount: pair.get("amount").within(COORDINATE),
    })
}

fn read_character(code: Node) -> Option<char> {
    char::from_u32(code.within(0..=u32::MAX))
}
