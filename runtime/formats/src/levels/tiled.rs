//! Tiled's `.tmx` maps.

use gimlet_project::{File, Variable};

use super::tiled_tiles::{GlobalId, Palette};
use super::{Content, Level, LevelLayer, Levels, Thing, parse_color, variable};
use crate::context::Context;
use crate::gml;
use crate::limits::{PICTURE_SIDE, ROOM_SIDE};
use crate::xml::{self, Tag};

/// Attributes of a layer that a room cannot represent, each with the value that changes nothing.
const LAYER_LOSSES: [(&str, &str); 5] =
    [("opacity", "1"), ("tintcolor", "#ffffff"), ("parallaxx", "1"), ("parallaxy", "1"), ("mode", "normal")];

/// The class of an object or a tile.
#[derive(Clone, Default)]
pub(super) struct Class {
    name: Option<String>,
    variables: Vec<Variable>,
}

pub(super) fn read(context: &Context, file: &File, levels: &mut Levels) {
    // A map that cannot be read is still a room, so that code which names it gets no second error.
    let (size, layers) =
        xml::read(context, file, |map| read_map(map, levels)).flatten().unwrap_or(([1, 1], Vec::new()));
    levels.rooms.push(Level { name: file.stem().to_owned(), file: file.clone(), size, layers });
}

fn read_map(map: Tag, levels: &mut Levels) -> Option<([u32; 2], Vec<LevelLayer>)> {
    if let Some(orientation) = map.text("orientation").filter(|&orientation| orientation != "orthogonal") {
        return map.fail(format!("a room needs an orthogonal map, and this one is {orientation}"));
    }
    if map.text("infinite") == Some("1") {
        return map.fail("a room needs a size: turn off Infinite in the map's properties");
    }
    let cells = map.size(["width", "height"], ROOM_SIDE)?;
    let cell = map.size(["tilewidth", "tileheight"], PICTURE_SIDE)?;
    let mut layers = Vec::new();
    layers.extend(map.text("backgroundcolor").and_then(parse_color).map(|it| LevelLayer::background(it, map.span)));
    read_group(map, &Palette::read(map, cell, levels), true, [0.0; 2], &mut layers);
    layers.reverse();
    Some(([0, 1].map(|axis| cells[axis].saturating_mul(cell[axis])), layers))
}

/// Adds the layers of a map or a group, back to front.
fn read_group(group: Tag, palette: &Palette, visible: bool, offset: [f32; 2], layers: &mut Vec<LevelLayer>) {
    for tag in group.children() {
        let visible = visible && tag.text("visible") != Some("0");
        let offset = [offset[0] + tag.number("offsetx", 0.0), offset[1] + tag.number("offsety", 0.0)];
        let mut content = None;
        match tag.name() {
            "layer" => content = palette.read_layer(tag),
            "objectgroup" => {
                content = Some(Content::Things(tag.all("object").filter_map(|it| read_object(it, palette)).collect()));
            }
            "group" => read_group(tag, palette, visible, offset, layers),
            "imagelayer" => tag.leave_out("image layers"),
            "properties" => tag.leave_out("the properties of maps and groups"),
            _ => {}
        }
        for (attribute, _) in LAYER_LOSSES.iter().filter(|(name, usual)| tag.text(name).is_some_and(|it| it != *usual))
        {
            tag.leave_out(&format!("the `{attribute}` of a layer"));
        }
        if let Some(content) = content {
            tag.all("properties").for_each(|properties| properties.leave_out("the properties of layers"));
            let name = tag.text("name").unwrap_or_default().to_owned();
            layers.push(LevelLayer { name, place: tag.span, visible, offset, content });
        }
    }
}

fn read_object(object: Tag, palette: &Palette) -> Option<Thing> {
    if object.text("template").is_some() {
        object.leave_out("an object that comes from a template, unless it is detached");
        return None;
    }
    let tile = object.whole("gid", 0..=u32::MAX).map(GlobalId);
    let (mut inherited, own) = (tile.and_then(|id| palette.class(id)).cloned().unwrap_or_default(), read_class(object));
    let Some(kind) = own.name.or(inherited.name).or(object.text("name").map(str::to_owned)) else {
        object.leave_out("an object that has neither a class nor a name");
        return None;
    };
    for shape in object.children().filter(|child| matches!(child.name(), "polygon" | "polyline" | "text")) {
        shape.leave_out(&format!("the {} of an object", shape.name()));
    }
    inherited.variables.extend(own.variables);
    let size = Some(["width", "height"].map(|side| object.number(side, 0.0))).filter(|size| !size.contains(&0.0));
    Some(Thing {
        kind,
        place: object.span,
        position: ["x", "y"].map(|axis| object.number(axis, 0.0)),
        pivot: tile.map(|_| [0.0, 1.0]).or(size.map(|_| [0.0; 2])),
        stretched_to: size,
        flipped: tile.map(GlobalId::flipped).unwrap_or_default(),
        angle: 0.0 - object.number("rotation", 0.0),
        variables: inherited.variables,
    })
}

pub(super) fn read_class(tag: Tag) -> Class {
    let variables = properties(tag).filter_map(|(name, code, it)| variable(tag.context, name, &code, it.span));
    Class { name: tag.text("class").or(tag.text("type")).map(str::to_owned), variables: variables.collect() }
}

/// Each property's name, its value as GML, and its tag.
fn properties<'a>(owner: Tag<'a>) -> impl Iterator<Item = (&'a str, String, Tag<'a>)> {
    let all = owner.all("properties").flat_map(|properties| properties.all("property"));
    all.filter_map(|property| Some((property.text("name")?, to_gml(property)?, property)))
}

fn to_gml(property: Tag) -> Option<String> {
    let value = property.text("value").unwrap_or(property.content());
    match property.text("type").unwrap_or("string") {
        "string" | "file" => Some(gml::string_expression(value)),
        "bool" => Some((value == "true").to_string()),
        "int" | "float" => match value.parse::<f64>() {
            Ok(number) if number.is_finite() => Some(number.to_string()),
            _ => property.fail("`value` must be a number"),
        },
        "color" => Some(parse_color(value).map_or("undefined".to_owned(), |color| color.bgr().to_string())),
        "class" => {
            let members = properties(property).map(|(name, code, _)| format!("{}: {code}", gml::quote(name)));
            Some(format!("{{ {} }}", members.collect::<Vec<_>>().join(", ")))
        }
        other => {
            property.leave_out(&format!("properties of the type `{other}`"));
            None
        }
    }
}
