//! Objects, with one code file for each event. Visual events are saved as GML too.

use gimlet_diagnostics::Span;
use gimlet_project::{AssetId, Event, Object, ObjectId, Project};

use super::json::Node;
use super::variables::{self, Definitions, Setting, ValueType};
use crate::context::Context;

/// How the name of an event's file starts, by `eventType`.
const FILE_PREFIXES: [&str; 14] = [
    "Create",
    "Destroy",
    "Alarm",
    "Step",
    "Collision",
    "Keyboard",
    "Mouse",
    "Other",
    "Draw",
    "KeyPress",
    "KeyRelease",
    "Trigger",
    "CleanUp",
    "Gesture",
];

/// An object's variables, which can be resolved only when its ancestors have been read.
pub(super) struct Unlinked {
    definitions: Vec<(Setting, ValueType)>,
    overrides: Vec<Setting>,
}

pub(super) fn read(name: String, root: Node) -> (Object, Unlinked) {
    let object = Object {
        parent: root.get("parentObjectId").asset(),
        sprite: root.get("spriteId").asset(),
        mask: root.get("spriteMaskId").asset(),
        solid: root.get("solid").flag(),
        visible: root.get("visible").flag_or(true),
        persistent: root.get("persistent").flag(),
        uses_physics: root.get("physicsObject").flag(),
        physics: super::physics::read_object(root),
        events: root.get("eventList").items().filter_map(read_event).collect(),
        ..Object::new(name)
    };
    let definitions = root.get("properties").items().map(variables::read_definition).collect();
    (object, Unlinked { definitions, overrides: variables::read_overrides(root.get("overriddenProperties")) })
}

fn read_event(node: Node) -> Option<(Event, Span)> {
    let [event_type, number] = ["eventType", "eventNum"].map(|key| node.get(key).within(0..=u32::MAX));
    let other = node.get("collisionObjectId");
    let (event, suffix) = match Event::from_numbers(event_type, number) {
        // A collision with an object that has been deleted can never happen.
        // Before 2.3 an event had an id, and that named its file.
        Some(Event::Collision(_)) => {
            (Event::Collision(other.asset()?), node.get("id").or(other.get("name")).text().to_owned())
        }
        Some(event) => (event, number.to_string()),
        None => {
            node.warn(format!("Gimlet lacks this event (type {event_type}, number {number}), so it is left out"));
            return None;
        }
    };
    Some((event, node.code_beside(&format!("{}_{suffix}.gml", FILE_PREFIXES.get(event_type as usize)?))))
}

/// Puts the objects in the project, with their variables.
pub(super) fn link(context: &Context, read: Vec<(Object, Unlinked)>, project: &mut Project) -> Definitions {
    let (objects, unlinked): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    project.objects = objects.into_iter().collect();
    let ids = || (0..unlinked.len()).map(ObjectId::from_index);
    let types_of = |object| {
        let lineage: Vec<_> = [object].into_iter().chain(project.ancestors(object)).collect();
        let definitions = lineage.into_iter().rev().flat_map(|member| &unlinked[member.index()].definitions);
        definitions.map(|(setting, value_type)| (setting.name.clone(), *value_type)).collect()
    };
    let definitions = Definitions(ids().map(types_of).collect());
    for (object, unlinked) in ids().zip(&unlinked) {
        let variables = &mut project.objects[object].variables;
        *variables = definitions.resolve(context, object, &unlinked.overrides);
        let own = unlinked.definitions.iter().map(|(setting, kind)| setting.to_variable(context, *kind));
        variables.extend(variables::join_elements(context, own, |_| false));
    }
    definitions
}
