//! `objects/NAME.gml`: one section for each event. `NAME.toml` has its physics settings.

use std::collections::HashMap;

use gimlet_diagnostics::Diagnostic;
use gimlet_project::{AssetId, AssetKind, Object, Project};

use super::index::{Entry, Index, Role};
use super::properties::{self, Pending};
use super::{events, physics, sections, toml};
use crate::context::Context;
use crate::link;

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
        if section.name.eq_ignore_ascii_case(events::PROPERTIES) {
            properties::read(context, section.body, &mut object, &mut pending);
        } else if let Some(event) = events::read(context, &section) {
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
