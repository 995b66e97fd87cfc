//! The last step for both formats: what can be resolved only when every asset has been read.

use std::collections::HashMap;

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{AssetId, Instance, ObjectId, Project, UiLayer};

use crate::context::Context;

pub(crate) fn link(context: &Context, project: &mut Project) {
    break_parent_cycles(context, project, |_| None);
    number_instances(project);
}

/// Reports each cycle of parents, at the place where one of its objects names its parent, and cuts it there.
pub(crate) fn break_parent_cycles(
    context: &Context,
    project: &mut Project,
    place_of_parent: impl Fn(ObjectId) -> Option<Span>,
) {
    for object in (0..project.objects.len()).map(ObjectId::from_index) {
        let Some(length) = project.ancestors(object).position(|ancestor| ancestor == object) else { continue };
        let ring = [object].into_iter().chain(project.ancestors(object).take(length + 1));
        let names: Vec<_> = ring.map(|member| project.objects[member].name.as_str()).collect();
        let problem = Diagnostic::error(format!("`{}` is its own ancestor", names[0]))
            .note(format!("its parents go round in a circle: {}", names.join(" -> ")));
        context.report(Diagnostic { span: place_of_parent(object), ..problem });
        project.objects[object].parent = None;
    }
}

fn number_instances(project: &mut Project) {
    let mut named = HashMap::new();
    let mut next = Instance::FIRST_ID;
    let on_ui_layers = project.ui_layers.iter_mut().flat_map(UiLayer::instances_mut);
    for instance in project.rooms.iter_mut().flat_map(|room| &mut room.instances).chain(on_ui_layers) {
        instance.id = instance.name.as_deref().map_or(next, |name| *named.entry(name).or_insert(next));
        next = next.max(instance.id + 1);
    }
}
