//! Finding the partners of brackets, in code where some may have none.

use gimlet_diagnostics::{SourceMap, Span};

use crate::token::{Gap, Kind, Token};

/// The brackets that are open after these tokens, which the parser has accepted, innermost last.
pub(super) fn open_after(kinds: &[Kind]) -> Vec<usize> {
    let mut open = Vec::new();
    for (at, kind) in kinds.iter().enumerate() {
        if kind.closer().is_some() {
            open.push(at);
        } else if kind.is_closer() {
            open.pop();
        }
    }
    open
}

/// The partner of the bracket at `opener`, unless the code or an outer bracket ends first.
pub(super) fn closer_of(kinds: impl Iterator<Item = Kind>, opener: usize) -> Option<usize> {
    let mut awaited = Vec::new();
    for (at, kind) in kinds.enumerate().skip(opener) {
        if kind.is_closer() && awaited.pop() != Some(kind) {
            return None;
        }
        awaited.extend(kind.closer());
        if awaited.is_empty() {
            return Some(at);
        }
    }
    None
}

/// Guesses which `{` lacks its `}`, when the one at `unclosed` is left over. An inner one has usually taken the `}`
/// of its parent, and that shows in the indentation.
pub(super) fn likely_unclosed(sources: &SourceMap, tokens: &[Token], kinds: &[Kind], unclosed: usize) -> usize {
    let mut open = Vec::new();
    let mut indent = 0;
    for (at, (token, kind)) in tokens.iter().zip(kinds).enumerate().skip(unclosed) {
        if token.gap == Gap::Line || at == unclosed {
            indent = indentation(sources, token.span);
        }
        if kind.closer().is_some() {
            open.push((at, indent));
        } else if kind.is_closer()
            && let Some((opener, opener_indent)) = open.pop()
        {
            if *kind == Kind::CloseBrace && token.gap == Gap::Line && indent < opener_indent {
                return opener;
            }
            // After a condition on several lines, its first line is the one that counts.
            indent = opener_indent;
        }
    }
    unclosed
}

fn indentation(sources: &SourceMap, span: Span) -> usize {
    const TAB_WIDTH: usize = 4;
    let before = sources.slice(Span { start: 0, end: span.start, ..span });
    let line = before.rsplit('\n').next().unwrap_or_default();
    line.chars().take_while(|blank| blank.is_whitespace()).map(|blank| if blank == '\t' { TAB_WIDTH } else { 1 }).sum()
}
