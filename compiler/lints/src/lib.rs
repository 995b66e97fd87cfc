//! The warnings that need both the code and the rest of the game.
//!
//! They read the compiler's [`Analysis`] and the game's description, and need no VM. GML can set any variable from
//! anywhere, so each one stays silent if there is a sign that the game is right, or if a syntax error may hide one.

mod facts;
mod inheritance;
mod layers;
mod masks;
mod obsolete;

use gimlet_compiler::Analysis;
use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{Instance, ObjectId, Project};
use gimlet_syntax::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};

use self::facts::Facts;
pub use self::obsolete::obsolete_names;

/// The warnings for a game, in the order of their places. `analysis` is that of all its code.
pub fn find(project: &Project, analysis: &Analysis) -> Vec<Diagnostic> {
    let game = Game::new(project, analysis);
    let mut warnings = layers::find(&game);
    for (object, _) in project.objects.with_ids().filter(|&(object, _)| game.has_instances(object)) {
        warnings.extend(masks::find(&game, object));
        warnings.extend(inheritance::find(&game, object));
    }
    warnings.sort_by_key(|warning| warning.span);
    warnings.dedup_by_key(|warning| warning.span);
    warnings
}

/// A game, indexed for the questions that lints ask.
struct Game<'a> {
    project: &'a Project,
    analysis: &'a Analysis,
    /// What each unit of code does, by its span.
    code: FxHashMap<Span, Facts<'a>>,
    /// For each variable, the units that may set it on any instance.
    setters: FxHashMap<Symbol, Vec<Span>>,
    /// The instances that rooms have of each object.
    placed: FxHashMap<ObjectId, Vec<&'a Instance>>,
    /// The names that code passes to `instance_create_layer` and the like.
    created: FxHashSet<&'a str>,
}

impl<'a> Game<'a> {
    fn new(project: &'a Project, analysis: &'a Analysis) -> Self {
        let code = analysis.units().iter().map(|unit| (unit.unit.span, Facts::of(unit, analysis.interner())));
        let code: FxHashMap<_, _> = code.collect();
        let mut setters = FxHashMap::<_, Vec<_>>::default();
        for (&span, facts) in &code {
            facts.may_set.iter().for_each(|&variable| setters.entry(variable).or_default().push(span));
        }
        let mut placed = FxHashMap::<_, Vec<_>>::default();
        for instance in project.placed_instances() {
            placed.entry(instance.object).or_default().push(instance);
        }
        let created =
            code.values().flat_map(|facts| &facts.created).map(|&name| analysis.interner().text(name)).collect();
        Self { project, analysis, code, setters, placed, created }
    }

    fn text(&self, symbol: Symbol) -> &'a str {
        self.analysis.interner().text(symbol)
    }

    /// An object and then its ancestors.
    fn lineage(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> {
        [object].into_iter().chain(self.project.ancestors(object))
    }

    fn placed(&self, object: ObjectId) -> &[&'a Instance] {
        self.placed.get(&object).map_or(&[], Vec::as_slice)
    }

    /// Whether it is plain that the game makes instances of this very object.
    fn has_instances(&self, object: ObjectId) -> bool {
        self.placed.contains_key(&object) || self.created.contains(self.project.objects[object].name.as_str())
    }

    /// The events that an object has or inherits, without those that it replaces.
    fn events(&self, object: ObjectId) -> Vec<&Facts<'a>> {
        let (mut events, mut replaced) = (Vec::new(), Vec::new());
        for (event, code) in self.lineage(object).flat_map(|member| &self.project.objects[member].events) {
            let Some(facts) = self.code.get(code).filter(|_| !replaced.contains(&event)) else { continue };
            events.push(facts);
            replaced.extend((!facts.may_inherit).then_some(event));
        }
        events
    }

    /// Whether anything may give an instance of this object a variable.
    fn may_set(&self, object: ObjectId, variable: &str) -> bool {
        let lineage: Vec<_> = self.lineage(object).map(|member| &self.project.objects[member]).collect();
        let of_objects = lineage.iter().flat_map(|member| &member.variables);
        let mut defined = of_objects.chain(self.placed(object).iter().flat_map(|instance| &instance.variables));
        if defined.any(|definition| definition.name == variable) {
            return true;
        }
        let interner = self.analysis.interner();
        let Some(variable) = interner.get(variable) else { return false };
        let mut own = self.events(object);
        own.extend(self.placed(object).iter().filter_map(|instance| self.code.get(&instance.creation_code?)));
        let is_called = |name: &Symbol| own.iter().any(|facts| facts.names.contains(name));
        // Other code counts if the object calls it, or if it names the object.
        let reaches_it = |facts: &Facts<'_>| {
            facts.functions.iter().any(is_called)
                || lineage
                    .iter()
                    .filter_map(|member| interner.get(&member.name))
                    .any(|name| facts.names.contains(&name))
        };
        self.analysis.is_uncertain(variable)
            || own.iter().any(|facts| facts.sets.contains_key(&variable) || facts.may_set.contains(&variable))
            || self.setters.get(&variable).into_iter().flatten().any(|unit| reaches_it(&self.code[unit]))
    }
}
