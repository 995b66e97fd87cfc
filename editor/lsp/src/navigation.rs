//! Definitions, references and symbols.

use std::path::Path;

use gimlet_compiler::{AnalysedUnit, Entity, Occurrence, Role, UnitKind};
use gimlet_diagnostics::Span;
use serde_json::{Value, json};

use crate::documents::Documents;
use crate::game::Game;
use crate::protocol::Range;

/// An editor asks again as the query grows, so a short one need not list a whole game.
const MOST_WORKSPACE_SYMBOLS: usize = 500;

/// The protocol's `SymbolKind`.
#[derive(Clone, Copy)]
enum SymbolKind {
    File = 1,
    Method = 6,
    Constructor = 9,
    Enum = 10,
    Function = 12,
    Constant = 14,
    Event = 24,
}

struct Symbol<'a> {
    name: &'a str,
    kind: SymbolKind,
    span: Span,
}

/// For a member, those of its object if that is known, and otherwise all with its name.
pub fn definition_spans(game: &Game, occurrence: Occurrence) -> Vec<Span> {
    if let Entity::Member(name) = occurrence.entity
        && let Some(object) = game.holder_of(occurrence.span)
    {
        let mut own = game.variables_of(object);
        own.retain(|definition| definition.name == game.text(name));
        let has_initial = own.iter().any(|definition| definition.is_initial);
        own.retain(|definition| definition.is_initial == has_initial);
        if !own.is_empty() {
            return own.iter().map(|definition| definition.span).collect();
        }
    }
    game.analysis().definitions(occurrence.entity)
}

pub fn definitions(game: &Game, documents: &Documents, occurrence: Occurrence) -> Value {
    let spans = definition_spans(game, occurrence);
    if spans.is_empty() {
        return asset_location(game, documents, game.text(game.analysis().name_of(occurrence.entity)))
            .into_iter()
            .collect();
    }
    spans.into_iter().map(|span| game.location(span, documents)).collect()
}

pub fn references(game: &Game, documents: &Documents, entity: Entity, includes_declarations: bool) -> Value {
    let mut found = game.analysis().references(entity);
    found.retain(|occurrence| includes_declarations || occurrence.role != Role::Declaration);
    found.dedup_by_key(|occurrence| occurrence.span);
    found.iter().map(|occurrence| game.location(occurrence.span, documents)).collect()
}

pub fn document_symbols(game: &Game, documents: &Documents, path: &Path) -> Value {
    let file = game.file(path);
    let units = game.analysis().units().iter().filter(|unit| Some(unit.unit.span.file) == file);
    let mut symbols: Vec<_> = units.flat_map(|unit| symbols_of(game, unit)).collect();
    symbols.sort_by_key(|symbol| symbol.span.start);
    symbols.iter().map(|symbol| information(symbol.name, symbol.kind, game.location(symbol.span, documents))).collect()
}

/// The symbols and assets whose names have the letters of `query`, in order.
pub fn workspace_symbols(game: &Game, documents: &Documents, query: &str) -> Vec<Value> {
    let is_match = |name: &str| {
        let mut rest = name.chars();
        query.chars().all(|wanted| rest.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
    };
    let symbols = game.analysis().units().iter().flat_map(|unit| symbols_of(game, unit)).filter(|it| is_match(it.name));
    let symbols = symbols.map(|symbol| information(symbol.name, symbol.kind, game.location(symbol.span, documents)));
    let assets = game.project.names.keys().filter(|name| is_match(name));
    let assets =
        assets.filter_map(|name| Some(information(name, SymbolKind::File, asset_location(game, documents, name)?)));
    symbols.chain(assets).take(MOST_WORKSPACE_SYMBOLS).collect()
}

fn information(name: &str, kind: SymbolKind, location: Value) -> Value {
    json!({ "name": name, "kind": kind as u8, "location": location })
}

fn symbols_of<'a>(game: &'a Game, AnalysedUnit { unit, ast, .. }: &'a AnalysedUnit) -> Vec<Symbol<'a>> {
    let mut symbols = Vec::new();
    if unit.kind == UnitKind::Event {
        symbols.push(Symbol { name: &unit.name, kind: SymbolKind::Event, span: unit.span });
    }
    for (_, function) in ast.functions.iter() {
        let kind = if function.is_constructor { SymbolKind::Constructor } else { SymbolKind::Function };
        symbols.extend(function.name.map(|name| Symbol { name: game.text(name.symbol), kind, span: function.span }));
    }
    for (name, function) in crate::help::stored_functions(ast) {
        symbols.push(Symbol {
            name: game.text(name.symbol),
            kind: SymbolKind::Method,
            span: name.span.to(function.span),
        });
    }
    let enums = ast.enums.iter().map(|declared| (declared.name, SymbolKind::Enum));
    let named = enums.chain(ast.macros.iter().map(|&name| (name, SymbolKind::Constant)));
    symbols.extend(named.map(|(name, kind)| Symbol { name: game.text(name.symbol), kind, span: name.span }));
    symbols
}

/// The start of the asset's file that is most worth opening: its code, or else its settings.
fn asset_location(game: &Game, documents: &Documents, name: &str) -> Option<Value> {
    game.project.names.get(name)?;
    let files =
        game.project.parts.iter().filter(|it| it.stem() == name || it.folder().rsplit('/').next() == Some(name));
    let rank = |extension: &str| ["gml", "toml", "yy"].iter().position(|&it| it == extension).unwrap_or(usize::MAX);
    let file = files.min_by_key(|file| rank(&file.extension()))?;
    Some(json!({ "uri": documents.uri(&game.root.resolve(file.path())), "range": Range::default() }))
}
