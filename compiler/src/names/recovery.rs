//! Keeping one syntax error from causing false reports about names.
//!
//! The parser skips text that it cannot read, and may misread what is near. That can lose a function, an enum's
//! members, a `var` or the only assignment to a variable. So in a unit with a syntax error, every word is *uncertain*
//! unless the tree has it as a plain use, on a line with no error. Nothing is reported about an uncertain name, in any
//! unit.

use gimlet_diagnostics::SourceMap;
use gimlet_syntax::ast::{self, StmtKind};
use gimlet_syntax::{Interner, Symbol};
use rustc_hash::FxHashSet;

use super::AnalysedUnit;

pub(super) fn uncertain_names(units: &[AnalysedUnit], sources: &SourceMap, interner: &Interner) -> FxHashSet<Symbol> {
    let mut names = FxHashSet::default();
    for unit in units.iter().filter(|unit| unit.has_syntax_errors()) {
        let words = uncertain_words(unit, sources.slice(unit.unit.span));
        names.extend(words.into_iter().chain([ast::Name::MISSING]).filter_map(|word| interner.get(word)));
    }
    names
}

fn uncertain_words<'a>(unit: &AnalysedUnit, text: &'a str) -> Vec<&'a str> {
    let (plain_uses, span) = (plain_uses(unit), unit.unit.span);
    // An error in the text of a macro is reported at its declaration, which may be in another file.
    let mut errors: Vec<_> =
        unit.syntax_errors.iter().filter(|error| error.file == span.file).map(|error| error.range().start).collect();
    errors.sort_unstable();
    let (mut words, mut at) = (Vec::new(), span.range().start);
    for line in text.split_inclusive('\n') {
        let next_error = errors.get(errors.partition_point(|&error| error < at));
        let has_error = next_error.is_some_and(|&error| error < at + line.len());
        for piece in line.split_inclusive(is_separator) {
            if has_error || !plain_uses.contains(&at) {
                words.push(piece.trim_end_matches(is_separator));
            }
            at += piece.len();
        }
    }
    words
}

/// Where each use of a name starts, apart from names that are a whole statement, which are likely to be stray text.
fn plain_uses(AnalysedUnit { ast, names, .. }: &AnalysedUnit) -> FxHashSet<usize> {
    let statements = ast.stmts.iter().filter_map(|(_, statement)| match statement.kind {
        StmtKind::Expr(expression) => Some(expression),
        _ => None,
    });
    let statements: FxHashSet<_> = statements.collect();
    let uses = names.uses().iter().filter(|name| !statements.contains(&name.expression));
    uses.map(|name| name.span(ast).range().start).collect()
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric() && character != '_'
}
