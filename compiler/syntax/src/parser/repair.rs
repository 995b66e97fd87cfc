//! Changes the tokens around a fault so that parsing can get past it, keeping as much code as is safe.

use std::ops::Range;

use super::context::starts_statement;
use super::fault::Fault;
use crate::Symbol;
use crate::token::{Gap, Kind, Token};

pub(super) enum Repair {
    /// Puts tokens of these kinds in the place of a range.
    Replace(Range<usize>, Vec<Kind>),
    /// Treats a keyword as a name at this token, and perhaps wherever it comes later.
    Rename { at: usize, throughout: Option<Symbol> },
}

impl Repair {
    /// Returns the index of the first token after the repair.
    pub fn apply(self, tokens: &mut Vec<Token>) -> usize {
        match self {
            Repair::Replace(range, kinds) => {
                let Token { span, gap, .. } = tokens[range.start];
                let (start, after) = (range.start, range.start + kinds.len());
                let replaces_line_start = gap == Gap::Line && !range.is_empty();
                tokens.splice(range, kinds.into_iter().map(|kind| Token::new(kind, span)));
                if replaces_line_start {
                    tokens[start].gap = Gap::Line;
                }
                after
            }
            Repair::Rename { at, throughout } => {
                tokens[at].kind = Kind::Name;
                for token in tokens[at..].iter_mut().filter(|token| token.is_word() && token.word() == throughout) {
                    token.kind = Kind::Name;
                }
                at + 1
            }
        }
    }
}

pub(super) fn plan(fault: &Fault<'_>) -> Repair {
    let at = fault.at;
    if let Some(at) = fault.misused_keyword() {
        // Few programs need these as keywords, so later ones are taken to be the same variable.
        let is_rare = matches!(fault.tokens[at].kind, Kind::Begin | Kind::End | Kind::Then);
        return Repair::Rename { at, throughout: fault.tokens[at].word().filter(|_| is_rare) };
    }
    if let Some(opener) = fault.group() {
        return empty_group(fault, opener);
    }
    match fault.found() {
        Kind::EndOfCode if !fault.open.is_empty() && (fault.expects_statement() || fault.expects("}")) => {
            let closers = fault.open.iter().rev().filter_map(|&opener| fault.kinds[opener].closer());
            Repair::Replace(at..at, closers.collect())
        }
        Kind::CloseBrace if fault.open.is_empty() && fault.expects("end of code") => {
            Repair::Replace(at..at + 1, vec![])
        }
        Kind::Else if fault.expects_statement() => Repair::Replace(at..at + 1, vec![Kind::If, Kind::Error]),
        Kind::Foreign if fault.kinds[at + 1] == Kind::OpenCall || fault.kinds[at + 1] == Kind::OpenParen => {
            Repair::Replace(at..at + 1, vec![Kind::If])
        }
        Kind::While if fault.expects("until") => Repair::Replace(at..at + 1, vec![Kind::Until]),
        _ if fault.expects("case") && !fault.expects_statement() && fault.found() != Kind::EndOfCode => {
            Repair::Replace(at..at, vec![Kind::Case, Kind::Error, Kind::Colon])
        }
        _ => drop_statement(fault),
    }
}

/// Replaces what is between a pair of brackets, and closes them if the code does not.
fn empty_group(fault: &Fault<'_>, opener: usize) -> Repair {
    let mut kinds = match fault.kinds[opener - 1] {
        Kind::For => vec![Kind::Semicolon, Kind::Semicolon],
        _ if fault.kinds[opener] == Kind::OpenTemplate => vec![],
        _ => vec![Kind::Error],
    };
    let end = fault.closer_of(opener).unwrap_or_else(|| {
        kinds.extend(fault.kinds[opener].closer());
        end_of_statement(fault, fault.at)
    });
    Repair::Replace(opener + 1..end, kinds)
}

/// Replaces the statement at fault, up to any block of its own, with the least that keeps its neighbours valid.
fn drop_statement(fault: &Fault<'_>) -> Repair {
    let is_own_statement = fault.expects_statement() && fault.starts_line() && fault.found() != Kind::EndOfCode;
    let start = if is_own_statement { fault.at } else { start_of_statement(fault) };
    let end = end_of_statement(fault, fault.at.max(start + 1).min(fault.kinds.len() - 1));
    let has_block = fault.kinds[end] == Kind::OpenBrace;
    let kinds = match fault.kinds[start] {
        Kind::Switch if has_block => vec![Kind::Switch, Kind::Error],
        Kind::If if has_block => vec![Kind::If, Kind::Error],
        Kind::If => vec![Kind::If, Kind::Error, Kind::Error],
        Kind::Case | Kind::Default if start < fault.at => vec![Kind::Case, Kind::Error, Kind::Colon],
        Kind::Until if start < fault.at => vec![Kind::Until, Kind::Error],
        _ if has_block => vec![],
        _ => vec![Kind::Error],
    };
    Repair::Replace(start..end, kinds)
}

fn start_of_statement(fault: &Fault<'_>) -> usize {
    let mut depth = 0_usize;
    for at in (1..fault.at).rev() {
        let kind = fault.kinds[at];
        if depth == 0 && matches!(kind, Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace | Kind::Else) {
            return at + 1;
        }
        depth = (depth + usize::from(kind.is_closer())).saturating_sub(usize::from(kind.closer().is_some()));
        if depth == 0 && is_boundary(fault, at) {
            return at;
        }
    }
    1
}

/// The first token from `from` on that is not part of the statement there.
fn end_of_statement(fault: &Fault<'_>, from: usize) -> usize {
    let mut at = from;
    loop {
        let kind = fault.kinds[at];
        if matches!(kind, Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace | Kind::Else | Kind::EndOfCode)
            || is_boundary(fault, at)
        {
            return at;
        }
        at = kind.closer().and_then(|_| fault.closer_of(at)).unwrap_or(at) + 1;
    }
}

/// Whether a new statement or label seems to start at this token.
fn is_boundary(fault: &Fault<'_>, at: usize) -> bool {
    let before = fault.kinds[at - 1];
    let goes_on = before.is_binary_operator() || before.is_assignment() || before == Kind::Comma;
    match fault.kinds[at] {
        Kind::Name | Kind::Foreign | Kind::Prefix(_) | Kind::Function | Kind::New => {
            fault.tokens[at].gap == Gap::Line && !goes_on
        }
        kind => starts_statement(kind) || matches!(kind, Kind::Case | Kind::Default | Kind::Until),
    }
}
