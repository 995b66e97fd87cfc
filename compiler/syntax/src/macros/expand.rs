//! Replaces macros, `nameof(...)`, `_GMLINE_` and `_GMFILE_` in a unit's tokens.

use gimlet_diagnostics::{Diagnostic, SourceMap, Span};

use super::{Declaration, Macros};
use crate::ast::Name;
use crate::limits::{Limits, MAX_ERRORS};
use crate::token::{Gap, Kind, Token, Value};
use crate::{Interner, Reader, Symbol, Tokens};

const STACK_RED_ZONE: usize = 64 << 10;
const STACK_SEGMENT: usize = 1 << 20;

pub(crate) struct Expanded {
    /// From a token that marks the start to [`Kind::EndOfCode`].
    pub tokens: Vec<Token>,
    pub macros: Vec<Name>,
    pub macro_uses: Vec<Name>,
}

pub(crate) fn expand(reader: &mut Reader<'_>, unit: Tokens, start: Kind) -> Expanded {
    let mut expander = Expander {
        sources: reader.sources,
        interner: reader.interner,
        macros: reader.macros,
        is_builtin: reader.is_builtin,
        unit_name: unit.name,
        out: Vec::new(),
        uses: Vec::new(),
        open: Vec::new(),
        limits: reader.limits,
        budget: reader.limits.expansion,
        problems: Vec::new(),
    };
    let first = Token::new(start, Span { end: unit.span.start, ..unit.span });
    let last = unit.list.last().map_or(unit.span, |token| token.span);
    if unit.list.iter().any(|token| expander.replaces(token)) {
        expander.out.reserve(unit.list.len() + unit.list.len() / 8 + 2);
        expander.out.push(first);
        expander.code(&unit.list);
    } else {
        expander.out = unit.list;
        expander.out.insert(0, first);
    }
    expander.out.push(Token { gap: Gap::Line, ..Token::new(Kind::EndOfCode, last) });
    reader.diagnostics.append(&mut expander.problems);
    Expanded { tokens: expander.out, macros: unit.macros, macro_uses: expander.uses }
}

struct Expander<'a> {
    sources: &'a SourceMap,
    interner: &'a mut Interner,
    macros: &'a Macros,
    is_builtin: &'a dyn Fn(&str) -> bool,
    unit_name: Option<Symbol>,
    out: Vec<Token>,
    uses: Vec<Name>,
    /// The macros being expanded, outermost first.
    open: Vec<Symbol>,
    limits: Limits,
    /// How many more tokens macros may produce.
    budget: usize,
    problems: Vec<Diagnostic>,
}

/// Why a macro cannot be expanded.
enum Failure<'a> {
    Cycle(&'a Declaration),
    TooDeep,
    TooLarge,
}

impl<'a> Expander<'a> {
    fn code(&mut self, mut rest: &[Token]) {
        loop {
            let plain;
            (plain, rest) = rest.split_at(rest.iter().take_while(|token| !self.replaces(token)).count());
            self.out.extend_from_slice(plain);
            let Some(&token) = rest.split_off_first() else { return };
            match self.macro_named_by(&token) {
                Some(declaration) => self.use_macro(declaration, token),
                None => self.emit(token, &mut rest),
            }
        }
    }

    fn replaces(&self, token: &Token) -> bool {
        matches!(token.kind, Kind::NameOf | Kind::CurrentLine | Kind::CurrentFile)
            || self.macro_named_by(token).is_some()
    }

    fn macro_named_by(&self, token: &Token) -> Option<&'a Declaration> {
        self.macros.get(token.word()?)
    }

    fn use_macro(&mut self, declaration: &'a Declaration, name: Token) {
        self.uses.push(Name { symbol: declaration.name.symbol, span: name.span });
        let first = self.out.len();
        let is_spent = self.budget == 0 && !self.problems.is_empty();
        if let Err(failure) = self.paste(declaration, name.span) {
            if !is_spent {
                self.report(self.explain(&failure, declaration).at(name.span));
            }
            self.open.clear();
            self.out.truncate(first);
            self.out.push(Token::new(Kind::Error, name.span));
        }
        if let Some(token) = self.out.get_mut(first) {
            token.gap = name.gap;
        }
    }

    fn paste(&mut self, declaration: &'a Declaration, span: Span) -> Result<(), Failure<'a>> {
        if self.open.contains(&declaration.name.symbol) {
            return Err(Failure::Cycle(declaration));
        }
        if self.open.len() >= self.limits.nesting {
            return Err(Failure::TooDeep);
        }
        self.budget = self.budget.saturating_sub(declaration.body.len());
        if self.budget == 0 {
            return Err(Failure::TooLarge);
        }
        for problem in &declaration.problems {
            if self.problems.len() < MAX_ERRORS && !self.problems.contains(problem) {
                self.problems.push(problem.clone());
            }
        }
        self.open.push(declaration.name.symbol);
        let mut rest = declaration.body.as_slice();
        while let Some(&token) = rest.split_off_first() {
            match self.macro_named_by(&token).filter(|inner| !self.is_literal_in_macro(inner.name.symbol)) {
                Some(inner) => stacker::maybe_grow(STACK_RED_ZONE, STACK_SEGMENT, || self.paste(inner, span))?,
                None => self.emit(Token { span, is_from_macro: true, ..token }, &mut rest),
            }
        }
        self.open.pop();
        Ok(())
    }

    /// Whether a macro's name means itself here: a built-in, or the member in `#macro score global.score`.
    fn is_literal_in_macro(&self, name: Symbol) -> bool {
        (self.follows(Kind::Dot) && self.open.contains(&name)) || (self.is_builtin)(self.interner.text(name))
    }

    fn follows(&self, kind: Kind) -> bool {
        self.out.last().is_some_and(|last| last.kind == kind)
    }

    fn emit(&mut self, token: Token, rest: &mut &[Token]) {
        let (kind, value) = match token.kind {
            Kind::NameOf => return self.name_of(token, rest),
            Kind::CurrentLine => (Kind::Number, Value::Real(self.sources.location(token.span).line as f64)),
            Kind::CurrentFile => {
                let name = self.unit_name.unwrap_or_else(|| self.interner.intern(self.sources.path(token.span.file)));
                (Kind::String, Value::Text(name))
            }
            _ => return self.out.push(token),
        };
        self.out.push(Token { kind, value, ..token });
    }

    /// `nameof(a.b)` is `"a.b"`, whatever macros those names may be.
    fn name_of(&mut self, keyword: Token, rest: &mut &[Token]) {
        let is_call = rest.first().is_some_and(|next| next.kind == Kind::OpenParen);
        if !is_call || self.follows(Kind::Dot) || self.follows(Kind::Function) {
            return self.out.push(Token { kind: Kind::Name, ..keyword });
        }
        let path = rest[1..].iter().take_while(|token| token.is_word() || token.kind == Kind::Dot);
        let name: String = path.map(|token| token.word().map_or(".", |word| self.interner.text(word))).collect();
        match closing_paren(rest).filter(|_| !name.is_empty()) {
            Some(close) => {
                let span = if keyword.is_from_macro { keyword.span } else { keyword.span.to(rest[close].span) };
                let value = Value::Text(self.interner.intern(&name));
                self.out.push(Token { kind: Kind::String, value, span, ..keyword });
                *rest = &rest[close + 1..];
            }
            None => {
                let problem = Diagnostic::error("`nameof` needs a name between its brackets, as in `nameof(speed)`");
                self.report(problem.at(keyword.span));
                self.out.push(Token { kind: Kind::Error, ..keyword });
            }
        }
    }

    fn explain(&self, failure: &Failure<'_>, used: &Declaration) -> Diagnostic {
        let name = self.interner.text(used.name.symbol);
        let Limits { nesting, expansion } = self.limits;
        let (message, culprit) = match *failure {
            Failure::Cycle(repeated) => {
                let steps = self.open.iter().chain([&repeated.name.symbol]);
                let steps: Vec<_> = steps.map(|&step| self.interner.text(step)).collect();
                let name = self.interner.text(repeated.name.symbol);
                (format!("the macro `{name}` uses itself, so it never ends: {}", steps.join(" -> ")), repeated)
            }
            Failure::TooDeep => (format!("the macro `{name}` has macros nested more than {nesting} deep"), used),
            Failure::TooLarge => {
                (format!("the macro `{name}` makes this code grow by more than {expansion} words and signs"), used)
            }
        };
        Diagnostic::error(message).related(culprit.name.span, "the macro is declared here")
    }

    fn report(&mut self, problem: Diagnostic) {
        if self.problems.len() < MAX_ERRORS {
            self.problems.push(problem);
        }
    }
}

/// The index of the `)` that closes the `(` at the start of `tokens`, if it is as near as that of a name could be.
fn closing_paren(tokens: &[Token]) -> Option<usize> {
    const FURTHEST: usize = 256;
    let mut depth = 0;
    tokens.iter().take(FURTHEST).position(|token| {
        depth += i32::from(token.kind == Kind::OpenParen) - i32::from(token.kind == Kind::CloseParen);
        depth == 0
    })
}
