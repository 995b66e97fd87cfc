//! `objects/NAME.gml`: one section for each event. `NAME.toml` has its physics settings.

use std::collections::HashMap;

use gimlet_diagnostics::Diagnostic;
use gimlet_project::{AssetId, AssetKind, Event, Object, Project, keys};

use super::index::{Entry, Index, Role};
use super::properties::{self, Pending};
use super::sections::{self, Section};
use super::{physics, toml};
use crate::context::Context;
use crate::link;

const PROPERTIES: &str = "properties";
const COLLISION: &str = "collision";

/// The events that take a key, each under all its names.
const KEY_EVENTS: [(&[&str], KeyEvent); 3] = [
    (&["keyboard", "key_down", "keydown", "key"], Event::Keyboard),
    (&["keypress", "key_press", "key_pressed"], Event::KeyPress),
    (&["keyrelease", "key_release", "key_released", "key_up", "keyup"], Event::KeyRelease),
];

type KeyEvent = fn(u8) -> Event;

pub(super) fn read_all(context: &Context, index: &Index, project: &mut Project) {
    let (objects, pending): (Vec<_>, Vec<_>) = index.read(context, AssetKind::Object, |entry| read(context, entry));
    project.objects = objects.into_iter().collect();
    link::break_parent_cycles(context, project, |object| pending[object.index()].parent_place);
    for ((object, _), pending) in project.objects.with_ids().zip(&pending) {
        pending.check_overrides(context, project, object);
    }
}

fn read(context: &Context, entry: &Entry) -> (Object, Pending) {
    let mut object = Object::new(&entry.name);
    let mut pending = Pending::default();
    let mut places = HashMap::new();
    for section in sections::split(context, entry.required_source(context, Role::Code), "#event", "create") {
        if section.name.eq_ignore_ascii_case(PROPERTIES) {
            properties::read(context, section.body, &mut object, &mut pending);
        } else if let Some(event) = read_event(context, &section) {
            if let Some(first) = places.insert(event, section.name_place) {
                let problem = Diagnostic::error(format!("`{}` already has this event", entry.name));
                let problem = problem.at(section.name_place).related(first, "the first one is here");
                context.report(problem.help("put the code of both under one heading"));
            }
            object.events.insert(event, section.body);
        }
    }
    toml::read(context, entry.source(context, Role::Settings), |file| physics::read_object(file, &mut object));
    (object, pending)
}

fn read_event(context: &Context, section: &Section) -> Option<Event> {
    let (name, argument) = section.name.split_once(':').unwrap_or((&section.name, ""));
    let lower = name.to_ascii_lowercase().replace(['[', ']'], "");
    let argument_place = context.find_in(section.name_place, argument).unwrap_or(section.name_place);
    let key_event = KEY_EVENTS.iter().find(|(names, _)| names.contains(&lower.as_str()));
    let lacks = |what, example| {
        let problem = Diagnostic::error(format!("this event needs {what}")).at(section.name_place);
        problem.help(format!("name it after a colon, as in `#event {lower}:{example}`"))
    };
    let problem = match key_event {
        Some(_) if argument.is_empty() => lacks("a key", "vk_space"),
        Some((_, event)) => match keys::code(argument).or_else(|| argument.parse().ok()) {
            Some(key) => return Some(event(key)),
            None => Diagnostic::error(format!("there is no key called `{argument}`"))
                .at(argument_place)
                .help("a key is a letter, a digit or a name such as `vk_space`")
                .suggest(argument, keys::NAMED.iter().map(|&(name, _)| name)),
        },
        None if lower == COLLISION && argument.is_empty() => lacks("an object", "obj_wall"),
        None if lower == COLLISION => return context.require(argument, argument_place).map(Event::Collision),
        None => match Event::from_name(&format!("{lower}{argument}")).or_else(|| Event::from_name(&lower)) {
            Some(event) => return Some(event),
            None => unknown_event(name).at(section.name_place),
        },
    };
    context.report(problem);
    None
}

fn unknown_event(name: &str) -> Diagnostic {
    let message = if name.is_empty() { "this event has no name".into() } else { format!("unknown event `{name}`") };
    let others = KEY_EVENTS.iter().map(|(names, _)| names[0]).chain([PROPERTIES, COLLISION]);
    Diagnostic::error(message)
        .help("an event's name is one word, such as `create`, `step`, `begin_step`, `alarm0` or `draw_gui`")
        .suggest(name, Event::known_names().chain(others))
}
