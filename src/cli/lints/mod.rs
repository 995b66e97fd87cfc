//! The warnings of `gimlet check` that need both the code and the rest of the game.
//!
//! GML can set any variable from anywhere, so each one stays silent if there is a sign that the game is right.

mod facts;
mod inheritance;
mod layers;
mod masks;

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{Instance, ObjectId, Project};
use gimlet_session::Session;
use gimlet_syntax::Interner;
use gimlet_syntax::ast::Ast;
use rustc_hash::FxHashMap;

use self::facts::Facts;

/// Looks over a game that has compiled.
pub fn find(project: &Project, session: &Session, trees: &[Ast], interner: &Interner) -> Vec<Diagnostic> {
    let game = Survey { project, code: facts::gather(session.units(), trees, interner) };
    let library = session.library();
    let mut warnings = layers::find(&game, library);
    for (object, _) in project.objects.with_ids().filter(|&(object, _)| game.has_instances(object)) {
        warnings.extend(masks::find(&game, object));
        warnings.extend(inheritance::find(&game, library, object));
    }
    warnings.sort_by_key(|warning| warning.span);
    warnings.dedup_by_key(|warning| warning.span);
    warnings
}

struct Survey<'a> {
    project: &'a Project,
    /// What each unit of code does, by its span.
    code: FxHashMap<Span, Facts<'a>>,
}

impl Survey<'_> {
    /// An object and then its ancestors.
    fn lineage(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> {
        [object].into_iter().chain(self.project.ancestors(object))
    }

    fn placed(&self, object: ObjectId) -> impl Iterator<Item = &Instance> {
        self.project.rooms.iter().flat_map(|room| &room.instances).filter(move |instance| instance.object == object)
    }

    /// Whether it is plain that the game makes instances of this very object.
    fn has_instances(&self, object: ObjectId) -> bool {
        let name = self.project.objects[object].name.as_str();
        self.placed(object).next().is_some() || self.code.values().any(|facts| facts.created.contains(name))
    }

    /// The events that an object has or inherits, without those that it replaces.
    fn events(&self, object: ObjectId) -> Vec<&Facts<'_>> {
        let (mut events, mut replaced) = (Vec::new(), Vec::new());
        for (event, code) in self.lineage(object).flat_map(|member| &self.project.objects[member].events) {
            let Some(facts) = self.code.get(code).filter(|_| !replaced.contains(&event)) else { continue };
            events.push(facts);
            replaced.extend((!facts.inherits()).then_some(event));
        }
        events
    }

    /// Whether anything may give an instance of this object a variable.
    fn may_set(&self, object: ObjectId, variable: &str) -> bool {
        let members: Vec<_> = self.lineage(object).map(|member| &self.project.objects[member]).collect();
        let of_objects = members.iter().flat_map(|member| &member.variables);
        let mut defined = of_objects.chain(self.placed(object).flat_map(|instance| &instance.variables));
        let mut own = self.events(object);
        own.extend(self.placed(object).filter_map(|instance| self.code.get(&instance.creation_code?)));
        let is_called = |name: &&str| own.iter().any(|facts| facts.names.contains(name));
        let reaches_it = |facts: &Facts| {
            facts.functions.iter().any(is_called)
                || members.iter().any(|member| facts.names.contains(member.name.as_str()))
        };
        defined.any(|definition| definition.name == variable)
            || own.iter().any(|facts| facts.sets.contains_key(variable) || facts.may_set.contains(variable))
            || self.code.values().any(|facts| facts.may_set.contains(variable) && reaches_it(facts))
    }
}
