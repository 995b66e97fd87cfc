//! `tilesets/NAME.toml`, with `NAME.png`, a sprite or a list of colours.

use std::sync::Arc;

use gimlet_project::{Assets, Color, LARGEST_PICTURE_SIDE, MaskKind, Picture, Sprite, SpriteId, Tilemap, Tileset};
use image::{Rgba, RgbaImage};

use super::index::{Entry, Role};
use super::toml::{self, Table, Value};
use super::{auto_tiles, words};
use crate::art;
use crate::context::Context;
use crate::limits::{self, PICTURE_OFFSET, PICTURE_SIDE};

pub(super) fn read(context: &Context, entry: &Entry, sprites: &Assets<SpriteId, Sprite>) -> Tileset {
    let settings = entry.source(context, Role::Settings);
    if settings.is_none() {
        entry.report_missing(context, Role::Settings);
    }
    toml::read(context, settings, |table| {
        let tile_size = table.require("tile_size", "[16, 16]", |value| value.wholes(PICTURE_SIDE));
        let sprite = table.get("sprite", Value::asset::<SpriteId>);
        let mask = table.get("mask", |value| value.choice(words::MASKS));
        let mut tileset = Tileset {
            name: entry.name.clone(),
            picture: Picture::Flat { size: [1, 1], color: Color::TRANSPARENT },
            sprite,
            mask: mask.or(sprite.map(|sprite| sprites[sprite].mask)).unwrap_or(MaskKind::Rectangle),
            tile_size: tile_size.unwrap_or([1, 1]),
            offset: table.get("offset", |value| value.wholes(PICTURE_OFFSET)).unwrap_or_default(),
            separation: table.get("separation", |value| value.wholes(PICTURE_OFFSET)).unwrap_or_default(),
            columns: 1,
            // Kept after an error, so that rooms get no further errors for the tiles that they use.
            tile_count: Tilemap::INDEX_MASK + 1,
            animations: Vec::new(),
            animation_fps: table.get("fps", Value::number).unwrap_or(15.0),
            auto_tiles: Vec::new(),
        };
        let found = read_picture(context, entry, table, &mut tileset, sprites);
        if let Some((picture, size)) = found.filter(|_| tile_size.is_some()) {
            tileset.picture = picture;
            tileset.fit_to(size);
        }
        let last_tile = tileset.tile_count.saturating_sub(1);
        tileset.animations = table.list("animations", |frames| frames.list(|tile| tile.whole(0..=last_tile)));
        tileset.auto_tiles = table.value("auto_tiles").map_or(Vec::new(), |sets| auto_tiles::read(sets, last_tile));
        tileset.animations.retain(|frames| !frames.is_empty());
        tileset
    })
}

/// The picture and its size.
fn read_picture(
    context: &Context,
    entry: &Entry,
    table: &Table,
    tileset: &mut Tileset,
    sprites: &Assets<SpriteId, Sprite>,
) -> Option<(Picture, [u32; 2])> {
    let file = entry.file(Role::Picture);
    let pixels = if file.is_some() || table.value("sprite").is_some() {
        table.list("colors", Value::color);
        match file {
            Some(file) => art::read_still(context, file)?,
            None => {
                let sprite = &sprites[tileset.sprite?];
                return Some((
                    sprite.frames.first().map_or(&tileset.picture, |frame| &frame.picture).clone(),
                    sprite.size,
                ));
            }
        }
    } else {
        (tileset.offset, tileset.separation) = Default::default();
        table.require("colors", "[\"#605040\"]", |colors| paint(colors, tileset.tile_size))?
    };
    let size = pixels.dimensions().into();
    Some((Picture::Pixels(pixels), size))
}

/// A row of flat tiles, after the empty one.
fn paint(colors: Value, [width, height]: [u32; 2]) -> Option<Arc<RgbaImage>> {
    let mut tiles = colors.list(|color| Some(color.color().unwrap_or(Color::WHITE)))?;
    tiles.insert(0, Color::TRANSPARENT);
    let row_width = u32::try_from(tiles.len()).unwrap_or(u32::MAX).saturating_mul(width);
    if row_width > LARGEST_PICTURE_SIDE || limits::area([row_width, height]) > limits::MOST_FLAT_PIXELS {
        return colors.reject("these tiles together are too large for one picture");
    }
    Some(Arc::new(RgbaImage::from_fn(row_width, height, |x, _| Rgba(tiles[(x / width) as usize].to_rgba()))))
}
