//! `gimlet builtins`: the list and the reference, both from the built-ins' own declarations.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::process::ExitCode;

use gimlet_vm::{Entry, EntryKind};

use crate::cli::terminal::{self, Failure};

const INTRODUCTION: &str = "\
# Built-ins

Every built-in that works, under the topics of GameMaker's manual. `gimlet builtins --markdown` writes this page from
their declarations. Square brackets mark an optional argument. Using a GameMaker built-in that is not here gives a
warning when the game loads, and an error if it is reached.
";

pub fn builtins(markdown: bool) -> Result<ExitCode, Failure> {
    let library = gimlet_stdlib::library();
    let mut entries: Vec<_> = library.entries().collect();
    entries.sort_by_key(|entry| entry.name);
    terminal::print(&if markdown { reference(&entries) } else { list(&entries) })
}

/// One line each: the name, the kind, how it is used, and its help, with tabs between.
fn list(entries: &[Entry<'_>]) -> String {
    let declared = entries.iter().map(|entry| {
        let kind = match entry.kind {
            EntryKind::Function { .. } => "function",
            EntryKind::Variable(_) => "variable",
            EntryKind::Constant(_) => "constant",
        };
        format!("{}\t{kind}\t{}\t{}\n", entry.name, usage(entry), entry.help)
    });
    let of_language = gimlet_compiler::language_names().into_iter();
    let mut lines: Vec<_> = declared.chain(of_language.map(|word| format!("{}\t{}\n", word.name, word.kind))).collect();
    lines.sort();
    lines.concat()
}

fn reference(entries: &[Entry<'_>]) -> String {
    let mut topics: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entry in entries {
        let topic = entry.topic.unwrap_or("Other");
        topics.entry((topic.to_lowercase(), topic)).or_default().push(entry);
    }
    let mut page = INTRODUCTION.to_owned();
    for ((_, topic), entries) in topics {
        let (constants, others): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| matches!(entry.kind, EntryKind::Constant(_)));
        let _ = writeln!(page, "\n## {topic}");
        if !others.is_empty() {
            page.push('\n');
        }
        for entry in others {
            let is_read_only = matches!(entry.kind, EntryKind::Variable(variable) if !variable.is_writable);
            let _ = writeln!(
                page,
                "- `{}`{}: {}",
                usage(entry),
                if is_read_only { " (read-only)" } else { "" },
                entry.help
            );
        }
        if !constants.is_empty() {
            let names: Vec<_> = constants.iter().map(|entry| format!("`{}`", entry.name)).collect();
            let _ = writeln!(page, "\nConstants: {}.", names.join(", "));
        }
    }
    page
}

fn usage(entry: &Entry<'_>) -> String {
    match entry.kind {
        EntryKind::Function { parameters, .. } => format!("{}({parameters})", entry.name),
        EntryKind::Variable(variable) if variable.is_array => format!("{}[index]", entry.name),
        _ => entry.name.to_owned(),
    }
}
