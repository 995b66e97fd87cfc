//! Rooms. One that inherits repeats its parent's layers and instances in full, so only code has to be looked up.

use std::collections::HashMap;

use gimlet_diagnostics::Span;
use gimlet_project::{AssetId, Assets, Instance, Room, RoomId, View};

use super::json::Node;
use super::layer;
use super::variables::{self, Definitions};
use crate::limits::{COORDINATE, PICTURE_OFFSET};

/// Which code a room takes from its parent.
pub(super) struct Inheritance {
    parent: Option<RoomId>,
    room_code: bool,
    /// The name of each instance that inherits its code, and of the instance that it has it from.
    instance_code: HashMap<String, String>,
}

pub(super) fn read(name: String, root: Node, definitions: &Definitions) -> (Room, Inheritance) {
    let (settings, view_settings) = (root.get("roomSettings"), root.get("viewSettings"));
    let mut room = Room {
        persistent: settings.get("persistent").flag(),
        creation_code: read_creation_code(root),
        views_enabled: view_settings.get("enableViews").flag(),
        clear_views: view_settings.get("clearViewBackground").flag(),
        clear_display: view_settings.get("clearDisplayBuffer").flag_or(true),
        uses_physics: root.get("physicsSettings").get("PhysicsWorld").flag(),
        physics: super::physics::read_room(root.get("physicsSettings")),
        ..Room::new(name, ["Width", "Height"].map(|key| settings.get(key).within(root.context.limits.room_sides())))
    };
    room.views.iter_mut().zip(root.get("views").items()).for_each(|(slot, view)| *slot = read_view(view));

    let mut inheritance = Inheritance {
        parent: root.get("parentRoom").asset(),
        room_code: root.get("inheritCode").flag(),
        instance_code: HashMap::new(),
    };
    for (index, (node, visible)) in layer::flatten(root).into_iter().enumerate() {
        room.layers.push(layer::read(node, visible));
        for placed in layer::placed_items(node.get("instances")) {
            room.instances.extend(read_instance(placed, index, definitions));
            let original = placed.get("inheritedItemId");
            if placed.get("inheritCode").flag() && original.exists() {
                inheritance.instance_code.insert(placed.name().to_owned(), original.name().to_owned());
            }
        }
    }
    let order: HashMap<_, _> = root.get("instanceCreationOrder").items().map(Node::name).zip(0..).collect();
    room.instances.sort_by_cached_key(|instance| {
        instance.name.as_deref().and_then(|name| order.get(name).copied()).unwrap_or(usize::MAX)
    });
    (room, inheritance)
}

/// The saved path is often stale after a room is renamed or copied, so the room's own folder comes first.
fn read_creation_code(root: Node) -> Option<Span> {
    let path = root.get("creationCodeFile").text().trim_start_matches("${project_dir}");
    let file = root.file.beside(path.rsplit(['/', '\\']).next()?).or_else(|| root.context.files.find(path))?;
    Some(root.context.source(&file))
}

fn read_view(view: Node) -> View {
    View {
        visible: view.get("visible").flag(),
        position: view.point(["xview", "yview"]),
        size: view.point(["wview", "hview"]),
        port_position: ["xport", "yport"].map(|key| view.get(key).within(COORDINATE)),
        port_size: ["wport", "hport"].map(|key| view.get(key).within(PICTURE_OFFSET)),
        follow: view.get("objectId").asset(),
        border: view.point(["hborder", "vborder"]),
        speed: view.point(["hspeed", "vspeed"]),
    }
}

pub(super) fn read_instance(node: Node, layer: usize, definitions: &Definitions) -> Option<Instance> {
    let object = node.get("objectId").asset()?;
    Some(Instance {
        name: Some(node.name().to_owned()).filter(|name| !name.is_empty()),
        image_index: node.get("imageIndex").number(),
        image_speed: node.get("imageSpeed").number_or(1.0),
        variables: definitions.resolve(node.context, object, &variables::read_overrides(node.get("properties"))),
        creation_code: read_instance_code(node),
        ..Instance::new(object, layer, layer::read_placement(node))
    })
}

/// Before 2.3 an instance named its file.
fn read_instance_code(node: Node) -> Option<Span> {
    let listed = node.get("creationCodeFile").text();
    if listed.is_empty() && !node.get("hasCreationCode").flag() {
        return None;
    }
    let by_name = || node.file.beside(&format!("InstanceCreationCode_{}.gml", node.name()));
    let file = Some(listed).filter(|name| !name.is_empty()).and_then(|name| node.file.beside(name)).or_else(by_name)?;
    Some(node.context.source(&file))
}

/// Hands code down from each room to the rooms that inherit it, parents first.
pub(super) fn inherit_code(read: Vec<(Room, Inheritance)>) -> Assets<RoomId, Room> {
    let (mut rooms, inheritances): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let parent_of = |&room: &usize| inheritances[room].parent.map(RoomId::index);
    let mut children: Vec<_> = (0..rooms.len()).filter_map(|room| Some((room, parent_of(&room)?))).collect();
    children.sort_by_cached_key(|&(room, _)| std::iter::successors(Some(room), parent_of).take(rooms.len()).count());
    for (child, parent) in children {
        let (parent, inheritance) = (&rooms[parent], &inheritances[child]);
        let room_code = parent.creation_code.filter(|_| inheritance.room_code);
        let codes = parent.instances.iter().filter_map(|instance| instance.name.clone().zip(instance.creation_code));
        let codes: HashMap<_, _> = codes.collect();
        let room = &mut rooms[child];
        room.creation_code = room_code.or(room.creation_code);
        for instance in &mut room.instances {
            let inherited = instance.name.as_ref().and_then(|name| codes.get(inheritance.instance_code.get(name)?));
            instance.creation_code = inherited.copied().or(instance.creation_code);
        }
    }
    rooms.into_iter().collect()
}
