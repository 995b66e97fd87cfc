//! A token that the grammar has no place for, and what is known about its surroundings.

use super::brackets;
use crate::token::{Gap, Kind, Token};

pub(super) struct Fault<'a> {
    pub tokens: &'a [Token],
    /// The kinds that the grammar saw.
    pub kinds: Vec<Kind>,
    /// The token at fault. It is never the first, which marks the start of the unit.
    pub at: usize,
    /// The brackets that are open there, innermost last.
    pub open: Vec<usize>,
    /// The grammar's names for the tokens that would have fitted, each in quotes.
    expected: Vec<String>,
}

impl<'a> Fault<'a> {
    pub fn new(tokens: &'a [Token], kinds: Vec<Kind>, at: usize, expected: Vec<String>) -> Self {
        let open = brackets::open_after(&kinds[..at]);
        Self { tokens, kinds, at, open, expected }
    }

    pub fn found(&self) -> Kind {
        self.kinds[self.at]
    }

    pub fn previous(&self) -> Kind {
        self.kinds[self.at - 1]
    }

    pub fn starts_line(&self) -> bool {
        self.tokens[self.at].gap == Gap::Line
    }

    pub fn expects(&self, terminal: &str) -> bool {
        self.expected.iter().any(|quoted| quoted.trim_matches('"') == terminal)
    }

    pub fn expects_value(&self) -> bool {
        self.expects("number")
    }

    pub fn expects_statement(&self) -> bool {
        self.expects("exit")
    }

    /// The innermost open bracket, unless it is a block's.
    pub fn group(&self) -> Option<usize> {
        self.open.last().copied().filter(|&opener| self.kinds[opener] != Kind::OpenBrace)
    }

    pub fn closer_of(&self, opener: usize) -> Option<usize> {
        brackets::closer_of(self.kinds.iter().copied(), opener)
    }

    /// A keyword here or just before that is being used as the name of a variable or a function.
    pub fn misused_keyword(&self) -> Option<usize> {
        let is_keyword = |at: usize| self.tokens[at].is_word() && !matches!(self.kinds[at], Kind::Name | Kind::Foreign);
        let is_being_set = |at: usize| self.kinds[at + 1].is_assignment();
        if is_keyword(self.at) {
            let is_declared = matches!(self.previous(), Kind::Var | Kind::Static | Kind::Globalvar | Kind::Function);
            let is_listed = self.group().is_some()
                && self.expects("name")
                && matches!(self.kinds[self.at + 1], Kind::Comma | Kind::CloseParen);
            if (is_declared && !self.starts_line()) || is_listed || is_being_set(self.at) {
                return Some(self.at);
            }
        }
        Some(self.at - 1).filter(|&before| is_keyword(before) && is_being_set(before))
    }

    /// How many more brackets the whole unit opens than it closes with `closer`.
    pub fn surplus(&self, closer: Kind) -> isize {
        self.kinds.iter().map(|&kind| isize::from(kind.closer() == Some(closer)) - isize::from(kind == closer)).sum()
    }

    /// Whether this looks like the effect of a bracket that is missing somewhere else.
    pub fn suggests_missing_bracket(&self) -> bool {
        use Kind::*;
        let is_structural = matches!(self.found(), EndOfCode | Else | Case | Default | Comma | Colon | OpenBrace);
        (is_structural || self.found().is_closer())
            && [CloseParen, CloseSquare, CloseBrace].into_iter().any(|closer| self.surplus(closer) != 0)
    }

    /// Whether an error that has been reported, or its repair, is the likely cause of this one.
    pub fn is_follow_on(&self, repaired: Option<usize>) -> bool {
        let starts_line = |at: &usize| self.tokens[*at].gap == Gap::Line;
        let line_start = (0..=self.at).rfind(starts_line).unwrap_or(0);
        let line_end = (self.at + 1..self.tokens.len()).find(starts_line).unwrap_or(self.tokens.len());
        let first = line_start.min(self.at - 1);
        has_error_token(&self.tokens[first..line_end])
            || repaired.is_some_and(|after| self.at <= after || line_start < after)
    }
}

pub(super) fn has_error_token(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.kind == Kind::Error)
}
