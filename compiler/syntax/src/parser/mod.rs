//! Expanded tokens to a syntax tree.
//!
//! The generated parser stops at the first token that does not fit. That [`Fault`] is explained, the tokens are
//! repaired, and parsing starts again. Correct code pays nothing for this, and a repair can look both ways.

mod brackets;
mod builder;
mod context;
mod explain;
mod fault;
mod foreign;
mod repair;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/parser/grammar.rs"
);

use gimlet_diagnostics::{Diagnostic, Severity};
use lalrpop_util::ParseError;

use crate::Reader;
use crate::ast::{Ast, Expr, ExprId, ExprKind};
use crate::limits::MAX_ERRORS;
use crate::token::{Kind, Token};
use builder::Builder;
use context::TooDeep;
use fault::{Fault, has_error_token};

pub(crate) fn parse_statements(reader: &mut Reader<'_>, mut tokens: Vec<Token>) -> Ast {
    let first_problem = reader.diagnostics.len();
    drop_empty_declarations(reader, &mut tokens);
    let mut repaired = None;
    // Once a bracket is missing, it may be the cause of every later fault, so those are not reported.
    let mut is_unbalanced = false;
    for _ in 0..MAX_ERRORS {
        match attempt(reader, &tokens) {
            Outcome::Parsed(ast, _) => {
                reader.diagnostics[first_problem..].sort_by_key(|problem| problem.span);
                return ast;
            }
            Outcome::Unrecoverable => break,
            Outcome::Faulty(fault) => {
                let follows_error = repaired.is_some() || has_error_token(&tokens[..fault.at]);
                is_unbalanced |= follows_error && fault.suggests_missing_bracket();
                if !is_unbalanced {
                    report(reader, &fault, repaired);
                }
                let repair = repair::plan(&fault);
                repaired = Some(repair.apply(&mut tokens));
            }
        }
    }
    Ast::default()
}

/// GameMaker lets a `var` declare nothing, as in `var function f() {}`.
fn drop_empty_declarations(reader: &mut Reader<'_>, tokens: &mut Vec<Token>) {
    let is_empty = |at: usize| {
        let following = [1, 2].map(|offset| tokens.get(at + offset).map(|token| token.kind));
        tokens[at - 1].kind != Kind::Dot
            && matches!(following, [Some(Kind::Var | Kind::Function), Some(Kind::Name)] | [Some(Kind::Semicolon), _])
    };
    let empty: Vec<usize> = (1..tokens.len()).filter(|&at| tokens[at].kind == Kind::Var && is_empty(at)).collect();
    if empty.is_empty() {
        return;
    }
    let warning = |&at: &usize| Diagnostic::warning("this `var` declares nothing").at(tokens[at].span);
    reader.diagnostics.extend(empty.iter().take(MAX_ERRORS).map(warning));
    let mut positions = 0..;
    tokens.retain(|_| positions.next().is_some_and(|at| empty.binary_search(&at).is_err()));
}

pub(crate) fn parse_expression(reader: &mut Reader<'_>, tokens: Vec<Token>) -> (Ast, ExprId) {
    match attempt(reader, &tokens) {
        Outcome::Parsed(ast, Some(value)) => return (ast, value),
        Outcome::Faulty(fault) => report(reader, &fault, None),
        Outcome::Parsed(_, None) | Outcome::Unrecoverable => {}
    }
    let mut ast = Ast::default();
    let value = ast.exprs.add(Expr { kind: ExprKind::Error, span: tokens[0].span });
    (ast, value)
}

#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is nearly always the large one")]
enum Outcome<'a> {
    Parsed(Ast, Option<ExprId>),
    Faulty(Fault<'a>),
    /// An error has been reported that no repair can get past.
    Unrecoverable,
}

fn attempt<'a>(reader: &mut Reader<'_>, tokens: &'a [Token]) -> Outcome<'a> {
    let deepest = reader.limits.nesting;
    let kinds = match context::classify(tokens, reader.interner, deepest) {
        Ok(kinds) => kinds,
        Err(TooDeep(at)) => {
            let problem = Diagnostic::error(format!("brackets are nested more than {deepest} deep here"));
            reader.diagnostics.push(problem.at(tokens[at].span));
            return Outcome::Unrecoverable;
        }
    };
    let mut builder = Builder::new(tokens, reader.interner);
    let input = (0..).zip(&kinds).map(|(at, &kind)| (at, kind, at + 1));
    match grammar::UnitParser::new().parse(&mut builder, input) {
        Ok(value) => {
            if !builder.problems.is_empty() && has_error_token(tokens) {
                // What a repair leaves of a statement would get false warnings, such as that it does nothing.
                builder.problems.retain(|problem| problem.severity == Severity::Error);
            }
            reader.diagnostics.append(&mut builder.problems);
            builder.ast.exprs.shrink_to_fit();
            builder.ast.stmts.shrink_to_fit();
            Outcome::Parsed(builder.ast, value)
        }
        Err(ParseError::UnrecognizedToken { token: (at, ..), expected }) => {
            Outcome::Faulty(Fault::new(tokens, kinds, at as usize, expected))
        }
        // The input cannot fail and ends with a token of its own, so no other error is expected.
        Err(_) => Outcome::Faulty(Fault::new(tokens, kinds, tokens.len() - 1, Vec::new())),
    }
}

/// Reports a fault, unless it is caused by an earlier error. `repaired` is the first token after the last repair.
fn report(reader: &mut Reader<'_>, fault: &Fault<'_>, repaired: Option<usize>) {
    if !fault.is_follow_on(repaired) {
        let problem = explain::explain(reader, fault);
        reader.diagnostics.push(problem);
    }
}
