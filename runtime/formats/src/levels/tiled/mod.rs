//! Tiled's `.tmx` and `.tmj` maps.

mod objects;
mod palette;
mod part;
mod properties;
mod tile_layer;

use gimlet_project::{Color, File, Parallax};

use self::objects::Templates;
use self::palette::{Palette, read_image};
use self::part::Part;
use super::cutout::{Crop, Region};
use super::pose::blend;
use super::{Content, Level, LevelLayer, Levels};
use crate::context::Context;
use crate::limits::{COORDINATE, PICTURE_SIDE, ROOM_SIDE};

struct Reader<'a> {
    levels: &'a mut Levels,
    palette: Palette,
    templates: Templates,
    extent: Extent,
    /// A cell's size in pixels.
    cell: [u32; 2],
    /// Whether tiles are drawn from the right, and from the bottom.
    draws_backwards: [bool; 2],
    parallax_origin: [f32; 2],
    /// Back to front.
    layers: Vec<LevelLayer>,
}

/// The cells that the room covers.
#[derive(Clone, Copy)]
struct Extent {
    /// The editor's column and row at the room's top-left corner. In an infinite map they may be negative.
    first: [i32; 2],
    size: [u32; 2],
    is_infinite: bool,
}

/// What a group passes on to its layers.
#[derive(Clone, Copy)]
struct Inherited {
    visible: bool,
    offset: [f32; 2],
    tint: Color,
    parallax: [f32; 2],
}

pub(super) fn read(context: &Context, file: &File, levels: &mut Levels) {
    // A map that cannot be read is still a room, so that code which names it gets no second error.
    let (size, layers) = part::read(context, file, |map| read_map(map, levels)).unwrap_or(([1, 1], Vec::new()));
    levels.rooms.push(Level { name: file.stem().to_owned(), file: file.clone(), size, layers });
}

fn read_map(map: Part, levels: &mut Levels) -> Option<([u32; 2], Vec<LevelLayer>)> {
    if let Some(orientation) = map.text("orientation").filter(|&orientation| orientation != "orthogonal") {
        return map.fail(format!("a room needs an orthogonal map, and this one is {orientation}"));
    }
    let (extent, cell) = (Extent::of(map)?, map.size(["tilewidth", "tileheight"], PICTURE_SIDE)?);
    let order = map.text("renderorder").unwrap_or_default();
    let mut reader = Reader {
        palette: Palette::read(map.list("tileset", "tilesets"), Some(cell), levels),
        levels,
        templates: Templates::new(),
        extent,
        cell,
        draws_backwards: [order.starts_with("left"), order.ends_with("up")],
        parallax_origin: map.point(["parallaxoriginx", "parallaxoriginy"], 0.0),
        layers: map
            .color("backgroundcolor")
            .map(|color| LevelLayer::background(color, map.span()))
            .into_iter()
            .collect(),
    };
    leave_out_properties(map);
    reader.read_group(map, Inherited { visible: true, offset: [0.0; 2], tint: Color::WHITE, parallax: [1.0; 2] });
    reader.layers.reverse();
    Some(([0, 1].map(|axis| extent.size[axis].saturating_mul(cell[axis])), reader.layers))
}

impl Extent {
    /// An infinite map's room reaches from the editor's origin, or the first chunk before that, to the last chunk.
    fn of(map: Part) -> Option<Self> {
        let is_infinite = map.flag("infinite") == Some(true);
        let (mut first, mut end) = ([0; 2], None::<[i32; 2]>);
        let mut groups = if is_infinite { vec![map] } else { Vec::new() };
        while let Some(group) = groups.pop() {
            for (_, layer) in group.layers() {
                groups.push(layer);
                for chunk in tile_layer::chunks(layer) {
                    let (corner, size) = chunk_bounds(chunk)?;
                    first = [0, 1].map(|axis| first[axis].min(corner[axis]));
                    end = Some([0, 1].map(|axis| end.unwrap_or_default()[axis].max(corner[axis] + size[axis] as i32)));
                }
            }
        }
        let size = match end {
            Some(end) => [0, 1].map(|axis| end[axis].abs_diff(first[axis])),
            None => map.size(["width", "height"], ROOM_SIDE)?,
        };
        Some(Self { first, size, is_infinite })
    }
}

/// The first cell of a chunk of an infinite map, and its size.
fn chunk_bounds(chunk: Part) -> Option<([i32; 2], [u32; 2])> {
    let corner = ["x", "y"].map(|axis| chunk.whole(axis, COORDINATE).unwrap_or(0));
    Some((corner, chunk.size(["width", "height"], ROOM_SIDE)?))
}

impl Inherited {
    fn with(self, layer: Part) -> Self {
        let (offset, parallax) =
            (layer.point(["offsetx", "offsety"], 0.0), layer.point(["parallaxx", "parallaxy"], 1.0));
        let tint = blend(
            layer.color("tintcolor").unwrap_or(Color::WHITE),
            Color::faded(layer.number("opacity").unwrap_or(1.0)),
        );
        Self {
            visible: self.visible && layer.flag("visible") != Some(false),
            offset: [0, 1].map(|axis| self.offset[axis] + offset[axis]),
            tint: blend(self.tint, tint),
            parallax: [0, 1].map(|axis| self.parallax[axis] * parallax[axis]),
        }
    }
}

impl Reader<'_> {
    /// The room's position for one of the editor's.
    fn in_room(&self, position: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| position[axis] - self.extent.first[axis] as f32 * self.cell[axis] as f32)
    }

    /// Adds the layers of a map or a group, back to front.
    fn read_group(&mut self, group: Part, inherited: Inherited) {
        for (kind, layer) in group.layers() {
            let own = inherited.with(layer);
            leave_out_properties(layer);
            if layer.text("mode").is_some_and(|mode| mode != "normal") {
                layer.leave_out("the blend mode of a layer");
            }
            let (content, offset) = match kind {
                "tilelayer" => (self.read_tiles(layer).map(Content::Tiles), own.offset),
                "objectgroup" => (Some(Content::Things(self.read_objects(layer))), own.offset),
                "imagelayer" => (self.read_image_layer(layer), self.in_room(own.offset)),
                _ => {
                    self.read_group(layer, own);
                    continue;
                }
            };
            let Some(content) = content else { continue };
            let parallax = Parallax { factor: own.parallax, origin: self.in_room(self.parallax_origin) };
            self.layers.push(LevelLayer {
                visible: own.visible,
                offset,
                tint: own.tint,
                parallax: Some(parallax).filter(|_| own.parallax != [1.0; 2]),
                ..LevelLayer::new(layer.text("name").unwrap_or_default(), layer.span(), content)
            });
        }
    }

    fn read_image_layer(&mut self, layer: Part) -> Option<Content> {
        let cutout = self.levels.cutouts.add_still(Crop { source: read_image(layer)?, region: Region::Whole });
        Some(Content::Image { cutout, tiled: ["repeatx", "repeaty"].map(|axis| layer.flag(axis) == Some(true)) })
    }
}

fn leave_out_properties(owner: Part) {
    if let Some(property) = properties::listed(owner).first() {
        property.leave_out("the properties of maps and layers");
    }
}
