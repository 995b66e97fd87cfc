//! Hover and signature help, from the built-ins' declarations and from `///` comments.

use gimlet_compiler::{Entity, Occurrence};
use gimlet_diagnostics::Span;
use gimlet_syntax::ast::{self, Ast, ExprKind, StmtKind};
use serde_json::{Value, json};

use crate::builtins::Builtins;
use crate::cursor::Call;
use crate::game::Game;
use crate::navigation::definition_spans;
use crate::protocol::utf16_length;

#[derive(Clone)]
pub struct Description {
    /// One line of GML.
    pub heading: String,
    /// Only a function has them.
    parameters: Option<Vec<String>>,
    /// Markdown.
    pub help: String,
}

impl Description {
    pub fn function(name: &str, parameters: Vec<String>, help: String) -> Self {
        Self { heading: format!("{name}({})", parameters.join(", ")), parameters: Some(parameters), help }
    }

    pub fn value(heading: String, help: String) -> Self {
        Self { heading, parameters: None, help }
    }
}

pub fn hover(game: &Game, builtins: &Builtins, occurrence: Occurrence) -> Option<Value> {
    let name = game.text(game.analysis().name_of(occurrence.entity));
    let predefined = || {
        let asset = game.project.names.get(name);
        let asset = asset.map(|asset| Description::value(name.to_owned(), format!("This is {}.", asset.kind.a_noun())));
        asset.or_else(|| builtins.by_name.get(name).map(|builtin| builtin.description.clone()))
    };
    let declared = || definition_spans(game, occurrence).first().map(|&span| describe(game, name, span));
    let Description { heading, help, .. } = match occurrence.entity {
        Entity::Predefined(_) => predefined(),
        Entity::Member(_) if gimlet_compiler::INSTANCE_MEMBERS.contains(&name) => predefined(),
        _ => declared().or_else(predefined),
    }?;
    let contents = markdown(&format!("```gml\n{heading}\n```\n\n{help}"));
    Some(json!({ "contents": contents, "range": game.range(occurrence.span) }))
}

pub fn signature(game: &Game, builtins: &Builtins, call: &Call<'_>) -> Option<Value> {
    let declared = game.symbol(call.name).into_iter().flat_map(|name| [Entity::Function(name), Entity::Member(name)]);
    let declared = declared.flat_map(|entity| game.analysis().definitions(entity));
    // A game's own function wins over an obsolete built-in.
    let builtin = |is_obsolete: bool| {
        builtins.by_name.get(call.name).filter(|it| it.is_obsolete == is_obsolete).map(|it| it.description.clone())
    };
    let declared = declared.map(|span| describe(game, call.name, span));
    let mut candidates = builtin(false).into_iter().chain(declared).chain(builtin(true));
    let Description { heading, parameters, help } = candidates.find(|it| it.parameters.is_some())?;
    let parameters = parameters?;
    let takes_rest = parameters.last().is_some_and(|last| last.ends_with("..."));
    let active = if takes_rest { call.argument.min(parameters.len() - 1) } else { call.argument };
    let mut start = utf16_length(call.name) + "(".len();
    let labels = parameters.iter().map(|parameter| {
        let label = [start, start + utf16_length(parameter)];
        start = label[1] + ", ".len();
        json!({ "label": label })
    });
    let labels: Vec<_> = labels.collect();
    let signature = json!({ "label": heading, "documentation": markdown(&help), "parameters": labels });
    Some(json!({ "signatures": [signature], "activeSignature": 0, "activeParameter": active }))
}

/// The function expressions that a statement stores under a name, as in `static draw = function() {}`.
pub fn stored_functions(ast: &Ast) -> Vec<(ast::Name, &ast::Function)> {
    let mut stored = Vec::new();
    for (_, statement) in ast.stmts.iter() {
        match statement.kind {
            StmtKind::Var(list) | StmtKind::Static(list) => {
                stored.extend(ast[list].iter().filter_map(|variable| Some((variable.name, variable.value?))));
            }
            StmtKind::Assign { target, op: None, value } => match ast[target].kind {
                ExprKind::Name(symbol) => stored.push((ast::Name { symbol, span: ast[target].span }, value)),
                ExprKind::Member { name, .. } => stored.push((name, value)),
                _ => {}
            },
            _ => {}
        }
    }
    let functions = stored.into_iter().filter_map(|(name, value)| match ast[value].kind {
        ExprKind::Function(function) => Some((name, &ast[function])),
        _ => None,
    });
    functions.collect()
}

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}

/// Describes what is defined at `span`.
fn describe(game: &Game, name: &str, span: Span) -> Description {
    let (sources, help) = (game.sources(), comment_above(game, span));
    let ast = game.analysis().unit_at(span.file, span.start).map(|unit| &game.analysis().units()[unit].ast);
    let parameters = ast.and_then(|ast| {
        let named = ast.functions.iter().filter_map(|(_, function)| Some((function.name?, function)));
        let (_, function) = named.chain(stored_functions(ast)).find(|(name, _)| name.span == span)?;
        let whole = |it: &ast::Declarator| it.value.map_or(it.name.span, |value| it.name.span.to(ast[value].span));
        Some(ast[function.parameters].iter().map(|it| sources.slice(whole(it)).to_owned()).collect())
    });
    match parameters {
        Some(parameters) => Description::function(name, parameters, help),
        None => Description::value(sources.first_line(span).0.trim().to_owned(), help),
    }
}

/// The `///` lines right above a span's line, with their JSDoc tags as Markdown.
fn comment_above(game: &Game, span: Span) -> String {
    let before = game.sources().slice(Span { start: 0, end: span.start, ..span });
    let above = before.rsplit('\n').skip(1).map_while(|line| line.trim().strip_prefix("///"));
    let mut lines: Vec<_> = above.filter_map(|line| comment_line(line.trim())).collect();
    lines.reverse();
    lines.join("\n")
}

fn comment_line(line: &str) -> Option<String> {
    let Some(tagged) = line.strip_prefix('@') else { return Some(line.to_owned()) };
    let (tag, rest) = tagged.split_once(char::is_whitespace).unwrap_or((tagged, ""));
    match tag {
        // The heading already says this.
        "func" | "function" => None,
        "desc" | "description" => Some(rest.trim().to_owned()),
        _ => Some(format!("- *{tag}* {}", rest.trim())),
    }
}
