//! The first use of each obsolete built-in, in a game that is not from their time.

use gimlet_compiler::{Analysis, Meaning};
use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{Legacy, Project};
use gimlet_syntax::Symbol;
use rustc_hash::FxHashMap;

/// One hint for each name, in the order of their places. `replacement_for` says what to write for an obsolete name.
pub fn obsolete_names<'a>(
    project: &Project,
    analysis: &Analysis,
    replacement_for: impl Fn(&str) -> Option<&'a str>,
) -> Vec<Diagnostic> {
    if project.dialect.has(Legacy::ObsoleteBuiltins) {
        return Vec::new();
    }
    let mut first_uses = FxHashMap::<Symbol, Span>::default();
    for unit in analysis.units() {
        for name in unit.names.uses() {
            if matches!(
                unit.names.meaning(name.expression),
                Meaning::BuiltinFunction { .. } | Meaning::BuiltinVariable(_)
            ) {
                let place = unit.ast[name.expression].span;
                first_uses.entry(name.symbol).and_modify(|first| *first = place.min(*first)).or_insert(place);
            }
        }
    }
    let hint = |(name, place)| {
        let name = analysis.interner().text(name);
        let mut advice = replacement_for(name)?.trim_end_matches('.').to_owned();
        advice.get_mut(..1)?.make_ascii_lowercase();
        Some(Diagnostic::warning(format!("`{name}` is obsolete, though it still works here")).at(place).help(advice))
    };
    let mut hints: Vec<_> = first_uses.into_iter().filter_map(hint).collect();
    hints.sort_by_key(|hint| hint.span);
    hints
}
