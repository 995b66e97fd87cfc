//! Objects and timelines, whose events and moments are lists of actions.

use std::collections::BTreeMap;

use gimlet_diagnostics::Span;
use gimlet_project::{Event, Moment, Object, Timeline};

use super::actions;
use super::manifest::Category;
use crate::xml::Tag;

pub(super) fn read(name: String, root: Tag) -> Object {
    Object {
        parent: root.field("parentName").asset(Category::Object),
        sprite: root.field("spriteName").asset(Category::Sprite),
        mask: root.field("maskName").asset(Category::Sprite),
        solid: root.field("solid").flag(),
        visible: root.field("visible").flag_or(true),
        persistent: root.field("persistent").flag(),
        depth: Some(root.field("depth").within(i32::MIN..=i32::MAX)),
        uses_physics: root.field("PhysicsObject").flag(),
        physics: super::physics::read_object(root),
        events: root.list("events").filter_map(read_event).collect(),
        ..Object::new(name)
    }
}

fn read_event(tag: Tag) -> Option<(Event, Span)> {
    let [event_type, number] = ["eventtype", "enumb"].map(|key| tag.field(key).within(0..=u32::MAX));
    let event = match Event::from_numbers(event_type, number) {
        Some(Event::Collision(_)) => Event::Collision(tag.field("ename").asset(Category::Object)?),
        Some(event) => event,
        None => {
            tag.warn(format!("Gimlet lacks this event (type {event_type}, number {number}), so it is left out"));
            return None;
        }
    };
    Some((event, actions::to_code(tag)))
}

pub(super) fn read_timeline(name: String, root: Tag) -> Timeline {
    let read_entry =
        |entry: Tag| Some((entry.field("step").within(0..=u32::MAX), actions::to_code(entry.first("event")?)));
    let moments: BTreeMap<_, _> = root.all("entry").filter_map(read_entry).collect();
    Timeline { name, moments: moments.into_iter().map(|(step, code)| Moment { step, code }).collect() }
}
