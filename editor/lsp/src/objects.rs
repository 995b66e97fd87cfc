//! Which variables belong to which object. The compiler does not say, as GML can set any variable on any instance.

use gimlet_compiler::{Entity, Meaning, Role};
use gimlet_diagnostics::Span;
use gimlet_project::{Event, ObjectId};
use gimlet_syntax::ast::ExprKind;

use crate::game::Game;

/// One place that gives an object's instances a variable.
pub struct Definition<'a> {
    pub name: &'a str,
    pub span: Span,
    /// In the Create event or a variable definition, rather than in another event.
    pub is_initial: bool,
}

impl Game {
    pub fn object_named(&self, name: &str) -> Option<ObjectId> {
        self.project.names.get(name)?.id()
    }

    /// The object that has this unit of the analysis as an event.
    pub fn owner_of(&self, unit: usize) -> Option<ObjectId> {
        let span = self.analysis().units()[unit].unit.span;
        let mut objects = self.project.objects.with_ids();
        objects.find(|(_, object)| object.events.values().any(|&code| code == span)).map(|(id, _)| id)
    }

    /// The object whose variable the member at `span` plainly is: that of the event, or the one named before the dot.
    pub fn holder_of(&self, span: Span) -> Option<ObjectId> {
        let index = self.analysis().unit_at(span.file, span.start)?;
        let unit = &self.analysis().units()[index];
        let name = unit.names.uses().iter().find(|name| name.span(&unit.ast) == span)?;
        let ExprKind::Member { object, .. } = unit.ast[name.expression].kind else {
            return self.owner_of(index).filter(|_| !name.is_in_with);
        };
        match self.sources().slice(unit.ast[object].span) {
            "self" => self.owner_of(index).filter(|_| !name.is_in_with),
            receiver => self.object_named(receiver),
        }
    }

    /// The variables and methods of an object, and then those that it inherits.
    pub fn variables_of(&self, object: ObjectId) -> Vec<Definition<'_>> {
        let mut found = Vec::new();
        for object in [object].into_iter().chain(self.project.ancestors(object)).map(|id| &self.project.objects[id]) {
            let defined = object.variables.iter();
            found.extend(defined.map(|it| Definition { name: &it.name, span: it.value, is_initial: true }));
            for (&event, &code) in &object.events {
                let Some(unit) = self.analysis().units().iter().find(|unit| unit.unit.span == code) else { continue };
                let assigned = unit.names.uses().iter().filter(|name| {
                    let is_own = match unit.ast[name.expression].kind {
                        ExprKind::Member { object, .. } => self.sources().slice(unit.ast[object].span) == "self",
                        _ => true,
                    };
                    let is_member = unit.names.meaning(name.expression) == Meaning::Member;
                    is_own && is_member && name.access == gimlet_compiler::Access::Write && !name.is_in_with
                });
                let assigned = assigned.map(|name| (name.symbol, name.span(&unit.ast)));
                let methods = unit.ast.functions.iter().filter_map(|(_, function)| function.name);
                found.extend(assigned.chain(methods.map(|name| (name.symbol, name.span))).map(|(name, span)| {
                    Definition { name: self.text(name), span, is_initial: event == Event::Create }
                }));
            }
        }
        found
    }

    /// The names that a unit of the analysis gives to members of anything.
    pub fn members_set_in(&self, unit: usize) -> impl Iterator<Item = &str> {
        self.analysis().occurrences_in(unit).into_iter().filter_map(|occurrence| match occurrence.entity {
            Entity::Member(name) if occurrence.role != Role::Use => Some(self.text(name)),
            _ => None,
        })
    }
}
