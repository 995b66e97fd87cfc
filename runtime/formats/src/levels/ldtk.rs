//! LDtk's projects, in which each level is a room.

use std::collections::HashMap;

use gimlet_project::{Color, File, Tilemap};

use super::sheet::{Look, Sheet};
use super::{Content, Level, LevelLayer, Levels, SheetId, Thing, Tile, find_beside, leave_out, parse_color, variable};
use crate::context::Context;
use crate::gml;
use crate::limits::{PICTURE_OFFSET, PICTURE_SIDE, ROOM_SIDE};
use crate::yyp::json::{self, Node};

/// A layer's colours make a tile set with a tile for each value up to its highest.
const HIGHEST_VALUE: u32 = 4096;

struct Reader<'a, 'b> {
    definitions: Node<'a>,
    levels: &'b mut Levels,
    /// The sheet for each definition that has been asked for, so that a problem is reported once.
    sheets: HashMap<i64, Option<SheetId>>,
}

pub(super) fn read(context: &Context, file: &File, levels: &mut Levels) {
    json::read(context, file, |root| {
        let mut reader = Reader { definitions: root.get("defs"), levels, sheets: HashMap::new() };
        for level in [root].into_iter().chain(root.get("worlds").items()).flat_map(|world| world.get("levels").items())
        {
            let elsewhere = level.get("externalRelPath");
            let layers = if elsewhere.exists() {
                let own_file = find_beside(context, file, elsewhere.text(), elsewhere.span);
                own_file.map(|file| json::read(context, &file, |level| reader.read_layers(level))).unwrap_or_default()
            } else {
                reader.read_layers(level)
            };
            let (name, size) = (level.get("identifier").text().to_owned(), ["pxWid", "pxHei"]);
            let size = size.map(|side| level.get(side).within(ROOM_SIDE));
            reader.levels.rooms.push(Level { name, file: file.clone(), size, layers });
        }
    });
}

impl<'a> Reader<'a, '_> {
    fn definition(&self, kind: &str, id: Node) -> Option<Node<'a>> {
        self.definitions.get(kind).items().find(|it| id.exists() && it.get("uid").integer() == id.integer())
    }

    fn read_layers(&mut self, level: Node) -> Vec<LevelLayer> {
        let picture = Some(level.get("bgRelPath")).filter(|path| path.exists());
        picture.inspect(|path| leave_out(level.context, "the background image of a level", path.span));
        let field = level.get("fieldInstances").items().next();
        field.inspect(|field| leave_out(level.context, "the fields of a level", field.span));
        let mut layers: Vec<_> = level.get("layerInstances").items().flat_map(|layer| self.read_layer(layer)).collect();
        layers
            .extend(parse_color(level.get("__bgColor").text()).map(|color| LevelLayer::background(color, level.span)));
        layers
    }

    /// An IntGrid with rules is two layers: a visible one with its tiles, and a hidden one with its values.
    fn read_layer(&mut self, layer: Node) -> Vec<LevelLayer> {
        let name = layer.get("__identifier");
        let offset = layer.point(["__pxTotalOffsetX", "__pxTotalOffsetY"]);
        let make = |suffix: &str, is_shown: bool, content| LevelLayer {
            name: format!("{}{suffix}", name.text()),
            place: name.span,
            visible: is_shown && layer.get("visible").flag_or(true),
            offset,
            content,
        };
        if layer.get("__type").text() == "Entities" {
            let things = layer.get("entityInstances").items().map(|entity| self.read_entity(entity));
            return vec![make("", true, Content::Things(things.collect()))];
        }
        if layer.get("__opacity").number_or(1.0) != 1.0 {
            leave_out(layer.context, "the opacity of a layer", layer.get("__opacity").span);
        }
        let definition = self.definition("layers", layer.get("layerDefUid"));
        if definition.is_some_and(|it| it.point(["parallaxFactorX", "parallaxFactorY"]) != [0.0; 2]) {
            leave_out(layer.context, "the parallax of a layer", name.span);
        }
        let size = ["__cWid", "__cHei"].map(|side| layer.get(side).within(ROOM_SIDE));
        let tiles = self.read_tiles(layer, size).map(|tiles| make("", true, Content::Tiles { size, tiles }));
        let suffix = if tiles.is_some() { "_values" } else { "" };
        let values = definition.and_then(|definition| self.read_values(layer, definition));
        let values = values.map(|values| make(suffix, tiles.is_none(), Content::Tiles { size, tiles: values }));
        tiles.into_iter().chain(values).collect()
    }

    fn read_tiles(&mut self, layer: Node, [columns, _]: [u32; 2]) -> Option<Vec<Tile>> {
        let tileset = self.definition("tilesets", layer.get("__tilesetDefUid"))?;
        let (sheet, side) = (self.sheet(tileset, read_picture)?, layer.get("__gridSize").within(PICTURE_SIDE));
        let is_same_grid = tileset.get("tileGridSize").within(PICTURE_SIDE) == side;
        let read_tile = |tile: Node| {
            let corner = pair(tile.get("px"));
            let is_on_grid = is_same_grid && corner.iter().all(|&at| at >= 0.0 && at % side as f32 == 0.0);
            let [column, row] = corner.map(|at| at as u32 / side);
            let cell = row as usize * columns as usize + column as usize;
            // LDtk's flip bits are in the same order as tile data's mirror and flip bits.
            let turns = tile.get("f").within(0..=3_u32) * Tilemap::MIRROR;
            let number = tile.get("t").within(0..=u32::MAX);
            (is_on_grid && column < columns).then_some(Tile { cell, sheet, number, turns })
        };
        let listed = || layer.get("autoLayerTiles").items().chain(layer.get("gridTiles").items());
        let tiles: Vec<_> = listed().filter_map(read_tile).collect();
        if tiles.len() < listed().count() {
            leave_out(
                layer.context,
                "the tiles of this layer that do not fit its grid",
                layer.get("__identifier").span,
            );
        }
        Some(tiles)
    }

    /// The values of an IntGrid, as tiles with those numbers.
    fn read_values(&mut self, layer: Node, definition: Node) -> Option<Vec<Tile>> {
        let sheet = self.sheet(definition, read_colors)?;
        let to_tile = |(cell, value): (usize, Node)| {
            Some(Tile { cell, sheet, number: value.within(0..=u32::MAX).checked_sub(1)?, turns: 0 })
        };
        Some(layer.get("intGridCsv").items().enumerate().filter_map(to_tile).collect())
    }

    fn sheet(&mut self, definition: Node, read: fn(Node) -> Option<Sheet>) -> Option<SheetId> {
        let known = self.sheets.entry(definition.get("uid").integer());
        *known.or_insert_with(|| read(definition).map(|sheet| self.levels.add_sheet(sheet)))
    }

    fn read_entity(&self, entity: Node) -> Thing {
        let size = entity.point(["width", "height"]);
        let usual_size = self.definition("entities", entity.get("defUid")).map(|it| it.point(["width", "height"]));
        let read_field = |field: Node| {
            let (name, value) = (field.get("__identifier"), field.get("__value"));
            variable(field.context, name.text(), &to_gml(value, field.get("__type").text())?, name.span)
        };
        Thing {
            kind: entity.get("__identifier").text().to_owned(),
            place: entity.get("__identifier").span,
            position: pair(entity.get("px")),
            pivot: Some(pair(entity.get("__pivot"))),
            stretched_to: usual_size.filter(|&usual| usual != size).map(|_| size),
            flipped: [false; 2],
            angle: 0.0,
            variables: entity.get("fieldInstances").items().filter_map(read_field).collect(),
        }
    }
}

fn read_picture(tileset: Node) -> Option<Sheet> {
    let path = tileset.get("relPath");
    if !path.exists() {
        leave_out(path.context, "a tile set that has no picture of its own", tileset.span);
        return None;
    }
    let file = find_beside(path.context, path.file, path.text(), path.span)?;
    let [margin, spacing] = ["padding", "spacing"].map(|key| tileset.get(key).within(PICTURE_OFFSET));
    let tile_size = [tileset.get("tileGridSize").within(PICTURE_SIDE); 2];
    Some(Sheet::new(file.stem(), file.clone(), path.span, tile_size, Look::Picture { margin, spacing }))
}

fn read_colors(layer: Node) -> Option<Sheet> {
    let mut colors = Vec::new();
    for listed in layer.get("intGridValues").items() {
        let value = listed.get("value").within(1..=HIGHEST_VALUE) as usize;
        colors.resize(colors.len().max(value), Color::WHITE);
        colors[value - 1] = parse_color(listed.get("color").text()).unwrap_or(Color::WHITE);
    }
    let (name, tile_size) = (layer.get("identifier"), [layer.get("gridSize").within(PICTURE_SIDE); 2]);
    (!colors.is_empty())
        .then(|| Sheet::new(name.text(), layer.file.clone(), name.span, tile_size, Look::Colors(colors)))
}

fn pair(list: Node) -> [f32; 2] {
    [0, 1].map(|index| list.items().nth(index).map_or(0.0, Node::number))
}

/// The GML for the value of a field of a type, such as `Int` or `Array<Point>`.
fn to_gml(value: Node, kind: &str) -> Option<String> {
    if !value.exists() {
        return Some("undefined".to_owned());
    }
    if let Some(kind) = kind.strip_prefix("Array<") {
        let items: Option<Vec<_>> = value.items().map(|item| to_gml(item, kind.trim_end_matches('>'))).collect();
        return Some(format!("[{}]", items?.join(", ")));
    }
    Some(match kind {
        "Int" | "Float" => value.as_number()?.to_string(),
        "Bool" => value.flag().to_string(),
        "Color" => parse_color(value.text())?.bgr().to_string(),
        "Point" => format!("{{ cx: {}, cy: {} }}", value.get("cx").integer(), value.get("cy").integer()),
        "EntityRef" | "Tile" => {
            leave_out(value.context, &format!("fields of the type `{kind}`"), value.span);
            return None;
        }
        _ => gml::string_expression(value.text()),
    })
}
