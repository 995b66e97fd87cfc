//! Renaming, which either changes every use or refuses with a reason.

use std::collections::{BTreeMap, HashSet};

use gimlet_bytecode::Environment;
use gimlet_compiler::{Entity, Meaning, Occurrence, Role};
use gimlet_diagnostics::Span;
use gimlet_project::decode_text;
use gimlet_syntax::ast::ExprKind;
use serde_json::{Value, json};

use crate::builtins::{Builtins, KEYWORDS};
use crate::cursor::is_name_character;
use crate::documents::Documents;
use crate::game::Game;
use crate::protocol::with_plain_line_ends;

pub struct Rename<'a> {
    game: &'a Game,
    builtins: &'a Builtins,
    entity: Entity,
    name: &'a str,
    occurrences: Vec<Occurrence>,
}

impl<'a> Rename<'a> {
    /// Fails if the entity may have uses that cannot be found.
    pub fn prepare(game: &'a Game, builtins: &'a Builtins, entity: Entity) -> Result<Self, String> {
        let name = game.text(game.analysis().name_of(entity));
        let rename = Self { game, builtins, entity, name, occurrences: game.analysis().references(entity) };
        match rename.doubt() {
            Some(reason) => Err(format!("`{name}` was not renamed, because {reason}")),
            None => Ok(rename),
        }
    }

    /// The protocol's `WorkspaceEdit`.
    pub fn edit(&self, documents: &Documents, new: &str) -> Result<Value, String> {
        let Self { game, name, .. } = *self;
        let refuse = |reason: String| Err(format!("`{name}` was not renamed, because {reason}"));
        if let Some(reason) = self.objection_to(new).filter(|_| new != name) {
            return refuse(reason);
        }
        let shorthands = self.shorthand_fields();
        let mut by_file = BTreeMap::<_, Vec<Span>>::new();
        self.occurrences.iter().for_each(|it| by_file.entry(game.path(it.span)).or_default().push(it.span));
        let mut changes = serde_json::Map::new();
        for (path, mut spans) in by_file {
            spans.sort_unstable();
            spans.dedup();
            let open = documents.open.get(&path).map(|document| document.text.clone());
            let text = open.or_else(|| Some(with_plain_line_ends(&decode_text(&std::fs::read(&path).ok()?))));
            // Code that a file holds in an escaped string has other positions than the file.
            if let Some(&span) = spans.iter().find(|span| Some(game.sources().text(span.file)) != text.as_deref()) {
                return refuse(format!("its use at {} cannot be edited safely", game.sources().location(span)));
            }
            let edits = spans.iter().map(|span| {
                let text = match self.entity {
                    _ if !shorthands.contains(span) => new.to_owned(),
                    Entity::Member(_) if self.occurrences.iter().filter(|it| it.span == *span).count() > 1 => {
                        new.to_owned()
                    }
                    Entity::Member(_) => format!("{new}: {name}"),
                    _ => format!("{name}: {new}"),
                };
                json!({ "range": game.range(*span), "newText": text })
            });
            changes.insert(documents.uri(&path), edits.collect());
        }
        Ok(json!({ "changes": changes }))
    }

    fn doubt(&self) -> Option<String> {
        let Self { game, entity, name, .. } = *self;
        let (analysis, sources) = (game.analysis(), game.sources());
        let symbol = analysis.name_of(entity);
        let is_local = matches!(entity, Entity::Local { .. });
        if game.project.names.contains_key(name) && matches!(entity, Entity::Predefined(_) | Entity::Function(_)) {
            return Some("it is an asset, which is named by its files".into());
        }
        if matches!(entity, Entity::Predefined(_)) || matches!(entity, Entity::Member(_)) && self.is_builtin(name) {
            return Some("it is built in".into());
        }
        let mut units = self.units().map(|index| &analysis.units()[index]);
        if let Some(unit) = units.find(|it| it.has_syntax_errors() && sources.slice(it.unit.span).contains(name)) {
            return Some(format!("a syntax error in {} may hide a use", unit.unit.name));
        }
        let is_at = |span: Span| self.occurrences.iter().any(|it| it.span == span && sources.slice(span) == name);
        let is_named_by_strings = matches!(entity, Entity::Member(_) | Entity::GlobalVariable(_) | Entity::Function(_));
        let from_macro = self.occurrences.iter().find(|it| it.is_from_macro || sources.slice(it.span) != name);
        let mentions = if is_local { Vec::new() } else { analysis.indirect_mentions(symbol) };
        let is_string = |span: Span| sources.slice(span).ends_with(['"', '\'']);
        let mention = mentions.into_iter().find(|&span| !is_at(span) && (is_named_by_strings || !is_string(span)));
        if let Some(span) = mention.or(from_macro.map(|occurrence| occurrence.span)) {
            return Some(format!("a string or a macro at {} may refer to it", sources.location(span)));
        }
        if matches!(entity, Entity::Member(_)) && self.is_set_in_settings(name) {
            return Some("an object's or an instance's settings set it".into());
        }
        if self.occurrences.iter().all(|occurrence| occurrence.role == Role::Use) {
            return Some("no code sets it, so it may come from a file or a built-in".into());
        }
        let is_global = !analysis.references(Entity::GlobalVariable(symbol)).is_empty();
        let is_shared = matches!(entity, Entity::Member(_) | Entity::GlobalVariable(_)) && is_global;
        (is_shared && self.is_used_at_top_of_script())
            .then(|| "a script uses it without `global.`, where it is a global variable too".into())
    }

    fn objection_to(&self, new: &str) -> Option<String> {
        let (game, analysis) = (self.game, self.game.analysis());
        let is_name = new.starts_with(|first: char| !first.is_ascii_digit()) && new.chars().all(is_name_character);
        if !is_name || KEYWORDS.split(' ').any(|keyword| keyword == new) {
            return Some(format!("`{new}` is not a name"));
        }
        let symbol = game.symbol(new);
        let clashes = |other: Entity| match (self.entity, other) {
            (_, Entity::Macro(_)) => true,
            (Entity::EnumMember { enumeration, .. }, Entity::EnumMember { enumeration: its, .. }) => enumeration == its,
            (Entity::EnumMember { .. }, _) | (_, Entity::EnumMember { .. }) => false,
            _ => true,
        };
        let in_units = self.units().flat_map(|unit| analysis.occurrences_in(unit)).map(|occurrence| occurrence.entity);
        let macros = analysis.global_entities().into_iter().filter(|entity| matches!(entity, Entity::Macro(_)));
        let is_used = macros.chain(in_units).any(|other| Some(analysis.name_of(other)) == symbol && clashes(other));
        let is_predefined =
            self.is_builtin(new) || game.project.names.contains_key(new) || self.is_set_in_settings(new);
        (is_used || is_predefined && !matches!(self.entity, Entity::EnumMember { .. }))
            .then(|| format!("`{new}` is already in use"))
    }

    /// The indices of the units that can use the entity.
    fn units(&self) -> std::ops::Range<usize> {
        match self.entity {
            Entity::Local { unit, .. } => unit..unit + 1,
            _ => 0..self.game.analysis().units().len(),
        }
    }

    fn is_builtin(&self, name: &str) -> bool {
        self.builtins.by_name.contains_key(name) || self.builtins.library.resolve(name).is_some()
    }

    fn is_set_in_settings(&self, name: &str) -> bool {
        let project = &self.game.project;
        let of_objects = project.objects.iter().flat_map(|object| &object.variables);
        let of_instances = project.placed_instances().flat_map(|it| &it.variables);
        of_objects.chain(of_instances).any(|variable| variable.name == name)
    }

    /// At the top level of a script, `self` is the struct of global variables.
    fn is_used_at_top_of_script(&self) -> bool {
        let analysis = self.game.analysis();
        analysis.units().iter().filter(|unit| unit.unit.kind.has_global_functions()).any(|unit| {
            let mut uses = unit.names.uses().iter().filter(|it| it.symbol == analysis.name_of(self.entity));
            uses.any(|it| {
                it.has_units_self() && !it.is_after_dot && unit.names.meaning(it.expression) == Meaning::Member
            })
        })
    }

    /// The fields written as `{ a }`, in which one word is both a key and a variable.
    fn shorthand_fields(&self) -> HashSet<Span> {
        let mut spans = HashSet::new();
        for ast in self.units().map(|index| &self.game.analysis().units()[index].ast) {
            for (_, expression) in ast.exprs.iter() {
                let ExprKind::Struct(fields) = expression.kind else { continue };
                spans.extend(ast[fields].iter().filter(|it| ast[it.value].span == it.name.span).map(|it| it.name.span));
            }
        }
        spans
    }
}
