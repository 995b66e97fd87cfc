//! Rooms. They have no layers, so one is made for the colour, for each background and for each depth of tiles.

use std::collections::BTreeMap;

use gimlet_project::{Backdrop, Background, Color, Element, Instance, Layer, Placement, Room, TileElement, View};

use super::manifest::Category;
use crate::gml;
use crate::limits::{COORDINATE, GAME_SPEED, PICTURE_OFFSET};
use crate::xml::Tag;

pub(super) fn read(name: String, root: Tag) -> Room {
    let mut room = Room {
        speed: Some(root.field("speed").number_or(30.0).clamp(*GAME_SPEED.start(), *GAME_SPEED.end())),
        persistent: root.field("persistent").flag(),
        creation_code: root.field("code").code(),
        views_enabled: root.field("enableViews").flag(),
        clear_views: root.field("clearViewBackground").flag(),
        clear_display: root.field("clearDisplayBuffer").flag_or(true),
        uses_physics: root.field("PhysicsWorld").flag(),
        physics: super::physics::read_room(root),
        ..Room::new(name, ["width", "height"].map(|key| root.field(key).within(root.context.limits.room_sides())))
    };
    room.views.iter_mut().zip(root.list("views")).for_each(|(slot, view)| *slot = read_view(view));

    room.layers = vec![Layer::new("Instances", 0), read_colour(root)];
    room.layers.extend(root.list("backgrounds").zip(0..Backdrop::SLOTS).filter_map(read_background));
    room.layers.extend(read_tiles(root));
    room.layers.sort_by_key(|layer| layer.depth);
    let layer = room.layers.partition_point(|layer| layer.depth < 0);
    room.instances = root.list("instances").filter_map(|instance| read_instance(instance, layer)).collect();
    room
}

fn read_view(view: Tag) -> View {
    View {
        visible: view.field("visible").flag(),
        position: view.point(["xview", "yview"]),
        size: view.point(["wview", "hview"]),
        port_position: ["xport", "yport"].map(|key| view.field(key).within(COORDINATE)),
        port_size: ["wport", "hport"].map(|key| view.field(key).within(PICTURE_OFFSET)),
        follow: view.field("objName").asset(Category::Object),
        border: view.point(["hborder", "vborder"]),
        speed: view.point(["hspeed", "vspeed"]),
    }
}

fn read_colour(root: Tag) -> Layer {
    let color = Color(root.field("colour").integer() as u32 | Color::BLACK.0);
    let fill = Background { sprite: None, color, tiled: [false; 2], stretch: false, animation_speed: None };
    Layer {
        visible: root.field("showcolour").flag_or(true),
        elements: vec![Element::Background(fill)],
        ..Layer::new(Backdrop::Colour.layer_name(), Backdrop::Colour.depth(false))
    }
}

/// Nothing for a slot that is as the editor made it.
fn read_background((tag, slot): (Tag, usize)) -> Option<Layer> {
    let (backdrop, is_foreground) = (Backdrop::Slot(slot), tag.field("foreground").flag());
    let background = tag.field("name").asset(Category::Background).map(|sprite| Background {
        sprite: Some(sprite),
        color: Color::WHITE,
        tiled: ["htiled", "vtiled"].map(|key| tag.field(key).flag()),
        stretch: tag.field("stretch").flag(),
        animation_speed: None,
    });
    let unused = Layer { visible: false, ..Layer::new(backdrop.layer_name(), backdrop.depth(false)) };
    let layer = Layer {
        depth: backdrop.depth(is_foreground),
        visible: tag.field("visible").flag(),
        offset: tag.point(["x", "y"]),
        speed: tag.point(["hspeed", "vspeed"]),
        elements: Vec::from_iter(background.map(Element::Background)),
        ..unused.clone()
    };
    (layer != unused).then_some(layer)
}

fn read_tiles(root: Tag) -> impl Iterator<Item = Layer> {
    let mut layers = BTreeMap::new();
    for tile in root.list("tiles") {
        let depth = tile.field("depth").within(i32::MIN..=i32::MAX);
        let layer = layers.entry(depth).or_insert_with(|| Layer::new(Layer::name_for_tiles(depth), depth));
        layer.elements.extend(read_tile(tile));
    }
    layers.into_values()
}

fn read_tile(tag: Tag) -> Option<Element> {
    Some(Element::Tile(TileElement {
        name: String::new(),
        sprite: tag.field("bgName").asset(Category::Background)?,
        region: ["xo", "yo", "w", "h"].map(|key| tag.field(key).number_or(0.0)),
        placement: read_placement(tag),
    }))
}

fn read_instance(tag: Tag, layer: usize) -> Option<Instance> {
    let name = tag.field("name").text;
    Some(Instance {
        name: (gml::is_name(name) && !tag.context.names.contains_key(name)).then(|| name.to_owned()),
        creation_code: tag.field("code").code(),
        ..Instance::new(tag.field("objName").asset(Category::Object)?, layer, read_placement(tag))
    })
}

fn read_placement(tag: Tag) -> Placement {
    Placement {
        position: tag.point(["x", "y"]),
        scale: ["scaleX", "scaleY"].map(|key| tag.field(key).number_or(1.0)),
        angle: tag.field("rotation").number_or(0.0),
        color: tag.field("colour").color(),
    }
}
