//! `gml_pragma("global", "code")`, whose code runs once at the start of the game wherever the call stands.

use gimlet_diagnostics::{Diagnostic, SourceMap, Span};
use gimlet_syntax::Interner;
use gimlet_syntax::ast::{Ast, ExprKind};

use crate::{AnalysedUnit, Unit, UnitKind};

/// A unit for the code of each such call.
pub(crate) fn startup_units(
    parsed: &[AnalysedUnit],
    sources: &SourceMap,
    interner: &Interner,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Unit> {
    if interner.get("gml_pragma").is_none() {
        return Vec::new();
    }
    let literals = parsed.iter().flat_map(|unit| code_literals(&unit.ast, interner));
    let to_unit = |(code, literal): (&str, Span)| {
        // The code is compiled where it stands, so that its errors point into the string.
        let Some(offset) = sources.slice(literal).find(code) else {
            let warning = Diagnostic::warning("this code will not run, because it is not one string without escapes");
            diagnostics.push(warning.at(literal).help("move the code to the top level of a script"));
            return None;
        };
        let start = literal.range().start + offset;
        Some(Unit {
            name: "gml_pragma".to_owned(),
            kind: UnitKind::Event,
            span: Span::new(literal.file, start..start + code.len()),
        })
    };
    literals.filter_map(to_unit).collect()
}

fn code_literals<'a>(ast: &'a Ast, interner: &'a Interner) -> impl Iterator<Item = (&'a str, Span)> {
    ast.exprs.iter().filter_map(|(_, expression)| {
        let ExprKind::Call { callee, arguments } = expression.kind else { return None };
        let &[command, code] = &ast[arguments] else { return None };
        match (&ast[callee].kind, &ast[command].kind, &ast[code].kind) {
            (&ExprKind::Name(name), &ExprKind::String(command), &ExprKind::String(text))
                if interner.text(name) == "gml_pragma" && interner.text(command) == "global" =>
            {
                Some((interner.text(text), ast[code].span))
            }
            _ => None,
        }
    })
}
