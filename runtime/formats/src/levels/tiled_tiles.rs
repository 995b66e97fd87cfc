//! The tiles of a Tiled map: its tile sets, and the numbers in its layers.

use std::collections::HashMap;
use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use gimlet_project::Tilemap;

use super::sheet::{Look, Sheet};
use super::tiled::{Class, read_class};
use super::{Content, Levels, SheetId, Tile, find_beside};
use crate::limits::{self, PICTURE_OFFSET, PICTURE_SIDE, ROOM_SIDE};
use crate::xml::{self, Tag};

/// A tile's number among all those of a map, whose top bits flip and rotate it. 0 is no tile.
#[derive(Clone, Copy)]
pub(super) struct GlobalId(pub u32);

impl GlobalId {
    fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// Across and down.
    pub fn flipped(self) -> [bool; 2] {
        [31, 30].map(|bit| self.0 >> bit & 1 == 1)
    }

    /// Tiled swaps the axes and then flips. Tile data flips and then rotates.
    fn turns(self) -> u32 {
        let ([across, down], rotate) = (self.flipped(), self.0 >> 29 & 1 == 1);
        let (mirror, flip) = if rotate { (down, !across) } else { (across, down) };
        u32::from(mirror) * Tilemap::MIRROR + u32::from(flip) * Tilemap::FLIP + u32::from(rotate) * Tilemap::ROTATE
    }
}

pub(super) struct Palette(Vec<Set>);

struct Set {
    first: u32,
    /// Absent if its tiles cannot fill a tile map.
    sheet: Option<SheetId>,
    classes: HashMap<u32, Class>,
}

impl Palette {
    pub fn read(map: Tag, cell: [u32; 2], levels: &mut Levels) -> Self {
        let read_listed = |listed: Tag| {
            let first = listed.whole("firstgid", 1..=u32::MAX).unwrap_or(1);
            let mut read = |tileset: Tag| {
                let tiles = tileset.all("tile");
                let classes = tiles.filter_map(|tile| Some((tile.whole("id", 0..=u32::MAX)?, read_class(tile))));
                let sheet = read_sheet(tileset, cell).map(|sheet| levels.add_sheet(sheet));
                Set { first, sheet, classes: classes.collect() }
            };
            match listed.text("source") {
                Some(path) => xml::read(map.context, &find_beside(map.context, map.file, path, listed.span)?, read),
                None => Some(read(listed)),
            }
        };
        let mut sets: Vec<_> = map.all("tileset").filter_map(read_listed).collect();
        sets.sort_by_key(|set| set.first);
        Self(sets)
    }

    pub fn class(&self, id: GlobalId) -> Option<&Class> {
        self.find(id).and_then(|(set, number)| set.classes.get(&number))
    }

    pub fn read_layer(&self, layer: Tag) -> Option<Content> {
        let size = layer.size(["width", "height"], ROOM_SIDE)?;
        let area = limits::area(size);
        if area > limits::MOST_TILES {
            return layer.fail(format!("a layer can have up to {} cells", limits::MOST_TILES));
        }
        let data = layer.first("data")?;
        let ids = read_ids(data, area)?;
        if ids.len() as u64 != area {
            return data.fail(format!("this layer should have {area} cells, but has {}", ids.len()));
        }
        let used = || ids.iter().copied().map(GlobalId).enumerate().filter(|(_, id)| id.number() != 0);
        let to_tile = |(cell, id): (usize, GlobalId)| {
            let (set, number) = self.find(id)?;
            Some(Tile { cell, sheet: set.sheet?, number, turns: id.turns() })
        };
        let tiles: Vec<_> = used().filter_map(to_tile).collect();
        if tiles.len() < used().count() {
            layer.leave_out("the tiles of this layer that are not cut from one picture at the map's tile size");
        }
        Some(Content::Tiles { size, tiles })
    }

    fn find(&self, id: GlobalId) -> Option<(&Set, u32)> {
        self.0.iter().rev().find_map(|set| Some((set, id.number().checked_sub(set.first)?)))
    }
}

fn read_sheet(tileset: Tag, cell: [u32; 2]) -> Option<Sheet> {
    let image = tileset.first("image")?;
    let tile_size = tileset.size(["tilewidth", "tileheight"], PICTURE_SIDE).filter(|&size| size == cell)?;
    let file = find_beside(image.context, image.file, image.text("source").unwrap_or_default(), image.span)?;
    let in_tiles = |name| tileset.all("tile").find_map(|tile| tile.first(name));
    let losses = [
        (in_tiles("animation"), "the animations of tiles"),
        (in_tiles("objectgroup"), "the collision shapes of tiles"),
        (tileset.first("tileoffset"), "the drawing offset of a tile set"),
        (image.text("trans").map(|_| image), "the transparent colour of a tile set"),
    ];
    losses.into_iter().filter_map(|(tag, what)| tag.zip(Some(what))).for_each(|(tag, what)| tag.leave_out(what));
    let [margin, spacing] = ["margin", "spacing"].map(|name| tileset.whole(name, PICTURE_OFFSET).unwrap_or(0));
    Some(Sheet::new(file.stem(), file.clone(), image.span, tile_size, Look::Picture { margin, spacing }))
}

fn read_ids(data: Tag, area: u64) -> Option<Vec<u32>> {
    let ids = match (data.text("encoding"), data.text("compression")) {
        (None, _) => Some(data.all("tile").map(|tile| tile.whole("gid", 0..=u32::MAX).unwrap_or(0)).collect()),
        (Some("csv"), _) => data.content().split(',').map(|id| id.trim().parse().ok()).collect(),
        (Some("base64"), compression @ (None | Some("zlib" | "gzip"))) => unpack(data.content(), compression, area),
        _ => return data.fail("Gimlet cannot read this Tile Layer Format: choose CSV in the map's properties"),
    };
    ids.or_else(|| data.fail("the tiles of this layer are damaged"))
}

fn unpack(text: &str, compression: Option<&str>, area: u64) -> Option<Vec<u32>> {
    let packed = base64::engine::general_purpose::STANDARD.decode(text.split_whitespace().collect::<String>()).ok()?;
    let source: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some(_) => Box::new(ZlibDecoder::new(&packed[..])),
    };
    let mut bytes = Vec::new();
    source.take(4 * (area + 1)).read_to_end(&mut bytes).ok()?;
    Some(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
