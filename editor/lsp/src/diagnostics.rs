//! A game's problems as the protocol's diagnostics, and the quick fixes that their advice allows.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gimlet_diagnostics::{Diagnostic, Severity, Span};
use serde_json::{Value, json};

use crate::documents::Documents;
use crate::game::Game;
use crate::protocol::Range;

struct Fix {
    title: String,
    span: Span,
    text: String,
}

/// A problem that has no place is shown at the top of the game's open files.
pub fn by_file(game: &Game, documents: &Documents) -> BTreeMap<PathBuf, Vec<Value>> {
    let open =
        || documents.open.iter().filter(|(_, document)| document.root == game.root).map(|(path, _)| path.clone());
    let mut files: BTreeMap<_, _> = open().map(|path| (path, Vec::new())).collect();
    for problem in &game.problems {
        let paths: Vec<_> = problem.span.map_or_else(|| open().collect(), |span| vec![game.path(span)]);
        for path in paths {
            files.entry(path).or_default().push(convert(game, documents, problem));
        }
    }
    files
}

pub fn quick_fixes(game: &Game, documents: &Documents, path: &Path, range: Range) -> Value {
    let is_here = |span: Span| game.path(span) == path && game.range(span).touches(range);
    let here = game.problems.iter().filter(|problem| problem.span.is_some_and(is_here));
    let actions = here.filter_map(|problem| {
        let Fix { title, span, text } = fix_for(game, problem)?;
        let edit = json!({ "range": game.range(span), "newText": text });
        Some(json!({
            "title": title,
            "kind": "quickfix",
            "isPreferred": true,
            "diagnostics": [convert(game, documents, problem)],
            "edit": { "changes": { (documents.uri(path)): [edit] } },
        }))
    });
    actions.collect()
}

fn convert(game: &Game, documents: &Documents, problem: &Diagnostic) -> Value {
    let lines = [&problem.message].into_iter().chain(&problem.notes).chain(&problem.help);
    let related = problem.related.iter();
    let related =
        related.map(|(span, remark)| json!({ "location": game.location(*span, documents), "message": remark }));
    json!({
        "range": problem.span.map(|span| game.range(span)).unwrap_or_default(),
        "severity": if problem.severity == Severity::Error { 1 } else { 2 },
        "source": "gimlet",
        "message": lines.map(String::as_str).collect::<Vec<_>>().join("\n"),
        "relatedInformation": related.collect::<Vec<_>>(),
    })
}

fn fix_for(game: &Game, problem: &Diagnostic) -> Option<Fix> {
    let (span, help) = (problem.span?, problem.help.as_deref()?);
    if let Some(call) = help.strip_prefix("start this event with `").and_then(|rest| rest.strip_suffix('`')) {
        return Some(Fix {
            title: format!("Add `{call}`"),
            span: Span { end: span.start, ..span },
            text: format!("{call}\n"),
        });
    }
    let right = help.strip_prefix("did you mean `")?.strip_suffix("`?")?;
    // The span may hold more than the name, such as a string's quotes. The message quotes the name alone.
    let written = game.sources().slice(span);
    let quoted = problem.message.split('`').skip(1).step_by(2);
    let wrong = quoted.filter(|name| written.contains(name)).max_by_key(|name| name.len())?;
    let start = span.start as usize + written.rfind(wrong)?;
    let span = Span::new(span.file, start..start + wrong.len());
    Some(Fix { title: format!("Change to `{right}`"), span, text: right.to_owned() })
}
