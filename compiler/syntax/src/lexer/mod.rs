//! Text to tokens. The patterns are on [`Kind`]; this adds what depends on the text around a token.

mod directive;
mod loose;
mod number;
mod stray;
mod string;

use std::mem;

use gimlet_diagnostics::{Diagnostic, SourceMap, Span};
use logos::Logos;

use crate::Interner;
use crate::Reader;
use crate::limits::MAX_ERRORS;
use crate::macros::Declaration;
use crate::token::{Gap, Kind, Sigil, Token, Value};

/// Typical code has a token in every four bytes or so.
const BYTES_PER_TOKEN: usize = 4;

#[derive(Default)]
pub(crate) struct Lexed {
    pub tokens: Vec<Token>,
    pub macros: Vec<Declaration>,
    pub problems: Vec<Diagnostic>,
}

pub(crate) fn lex(reader: &mut Reader<'_>, span: Span) -> Lexed {
    let mut lex_with = |fewer_keywords| {
        let mut lexer = Lexer {
            fewer_keywords,
            raw_strings: reader.raw_strings,
            ..Lexer::new(reader.sources, span, reader.interner)
        };
        lexer.out.tokens.reserve(span.range().len() / BYTES_PER_TOKEN);
        lexer.run();
        let is_newer = fewer_keywords && declares_function(&lexer.out.tokens, lexer.interner);
        (!is_newer).then_some(lexer.out)
    };
    let lexed = lex_with(reader.fewer_keywords).or_else(|| lex_with(false)).unwrap_or_default();
    if reader.loose_syntax { Lexed { tokens: loose::rewrite(lexed.tokens), ..lexed } } else { lexed }
}

/// Whether there is a `function name(` on one line, which code from before that keyword never has.
fn declares_function(tokens: &[Token], interner: &Interner) -> bool {
    let Some(function) = interner.get("function") else { return false };
    tokens.windows(3).any(|run| {
        run[0].word() == Some(function)
            && (run[1].kind, run[1].gap, run[2].kind) == (Kind::Name, Gap::Space, Kind::OpenParen)
    })
}

struct Lexer<'a> {
    scanner: logos::Lexer<'a, Kind>,
    unit: Span,
    interner: &'a mut Interner,
    out: Lexed,
    mode: Mode,
    raw_strings: bool,
    /// The template strings with a field open here, innermost last.
    templates: Vec<string::Template>,
    fewer_keywords: bool,
    starts_line: bool,
    line_has_error: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Code,
    /// After `#macro NAME`, up to the end of the line.
    MacroLine,
    /// On a macro's line after a `\`, which joins the next line to it.
    MacroContinued,
}

impl<'a> Lexer<'a> {
    fn new(sources: &'a SourceMap, unit: Span, interner: &'a mut Interner) -> Self {
        let scanner = Kind::lexer(sources.slice(unit));
        Self {
            scanner,
            unit,
            interner,
            out: Lexed::default(),
            mode: Mode::Code,
            raw_strings: false,
            templates: Vec::new(),
            fewer_keywords: false,
            starts_line: true,
            line_has_error: false,
        }
    }

    /// Reads to the end of the unit, or of the macro's line.
    fn run(&mut self) {
        while let Some(scanned) = self.scanner.next() {
            match scanned {
                Ok(Kind::Newline) => match self.mode {
                    Mode::MacroLine => break,
                    Mode::MacroContinued => self.mode = Mode::MacroLine,
                    Mode::Code => self.start_line(),
                },
                Ok(Kind::Backslash) if self.mode != Mode::Code => {
                    if self.mode == Mode::MacroLine {
                        self.mode = Mode::MacroContinued;
                    }
                }
                Ok(Kind::LineComment) => self.skip_line(),
                Ok(Kind::BlockComment) => self.block_comment(),
                Ok(Kind::Hash) => self.directive(),
                Ok(Kind::Number) => self.number(number::decode(self.scanner.slice())),
                Ok(Kind::String) if self.raw_strings => self.verbatim_string(),
                Err(()) if self.raw_strings && self.scanner.slice() == "'" => self.verbatim_string(),
                Ok(Kind::String) => self.string(),
                Ok(Kind::VerbatimString) => self.verbatim_string(),
                Ok(Kind::OpenTemplate) => self.open_template(),
                Ok(brace @ (Kind::OpenBrace | Kind::CloseBrace)) => self.brace(brace),
                Ok(Kind::OpenSquare) => self.open_square(),
                Ok(Kind::Backslash) | Err(()) => self.stray_character(),
                Ok(kind) if self.fewer_keywords && kind.is_later_keyword() => self.push_spelt(Kind::Name),
                Ok(kind) => self.push_spelt(kind),
            }
        }
        self.abandon_templates();
    }

    fn start_line(&mut self) {
        self.starts_line = true;
        self.line_has_error = false;
    }

    fn skip_line(&mut self) {
        self.scanner.bump(self.rest_of_line().len());
    }

    fn rest_of_line(&self) -> &'a str {
        let rest = self.scanner.remainder();
        rest.split_once('\n').map_or(rest, |(line, _)| line)
    }

    /// A comment that is never closed runs to the end of the unit.
    fn block_comment(&mut self) {
        let rest = self.scanner.remainder();
        let length = rest.find("*/").map_or(rest.len(), |at| at + "*/".len());
        self.starts_line |= self.mode == Mode::Code && rest[..length].contains('\n');
        self.scanner.bump(length);
    }

    fn number(&mut self, decoded: Result<Value, Diagnostic>) {
        match decoded {
            Ok(value) => self.push(Kind::Number, value, self.span()),
            Err(problem) => self.reject(problem),
        }
    }

    /// `[$`, `[#` and `[@` may also open an array that starts with `$FF`, `#FF0000` or `@"text"`.
    fn open_square(&mut self) {
        let rest = self.scanner.remainder().as_bytes();
        let is_accessor = || self.follows_value() || rest.get(1).is_some_and(u8::is_ascii_whitespace);
        let sigil = match rest.first() {
            Some(b'|') => Sigil::List,
            Some(b'?') => Sigil::Map,
            Some(b'@') if is_accessor() => Sigil::ArrayInPlace,
            Some(b'#') if is_accessor() => Sigil::Grid,
            // Before there were structs, `a[$1F]` had a hexadecimal index.
            Some(b'$') if self.fewer_keywords && rest.get(1).is_some_and(u8::is_ascii_hexdigit) => {
                return self.push_spelt(Kind::OpenSquare);
            }
            Some(b'$') if is_accessor() => Sigil::Struct,
            _ => return self.push_spelt(Kind::OpenSquare),
        };
        self.scanner.bump(1);
        self.push_spelt(Kind::OpenAccessor(sigil));
    }

    fn follows_value(&self) -> bool {
        match self.out.tokens.as_slice() {
            [.., Token { kind: Kind::Dot, .. }, _] => true,
            [.., last] => matches!(last.kind, Kind::Name | Kind::Constructor) || last.kind.is_closer(),
            [] => false,
        }
    }

    /// The span of the text scanned last.
    fn span(&self) -> Span {
        let scanned = self.scanner.span();
        self.span_of(scanned.start, scanned.end)
    }

    fn span_of(&self, start: usize, end: usize) -> Span {
        let base = self.unit.start as usize;
        Span::new(self.unit.file, base + start..base + end)
    }

    /// Adds the word or punctuation scanned last.
    #[inline(always)]
    fn push_spelt(&mut self, kind: Kind) {
        let text = self.scanner.slice();
        let is_word = text.bytes().next().is_some_and(|first| first.is_ascii_alphabetic() || first == b'_');
        let value = match self.mode {
            _ if is_word => Value::Word(self.interner.intern(text)),
            Mode::Code => Value::None,
            // A token from a macro loses its place, so it has to carry its spelling for error messages.
            _ => Value::Text(self.interner.intern(text)),
        };
        self.push(kind, value, self.span());
    }

    fn push(&mut self, kind: Kind, value: Value, span: Span) {
        let token = self.token(kind, value, span);
        self.out.tokens.push(token);
    }

    fn token(&mut self, kind: Kind, value: Value, span: Span) -> Token {
        let gap = if mem::take(&mut self.starts_line) {
            Gap::Line
        } else if self.out.tokens.last().is_some_and(|last| last.span.end == span.start) {
            Gap::None
        } else {
            Gap::Space
        };
        Token { gap, value, ..Token::new(kind, span) }
    }

    /// Reports the text scanned last, and leaves an error token in its place.
    fn reject(&mut self, problem: Diagnostic) {
        self.report(problem.at(self.span()));
        self.push(Kind::Error, Value::None, self.span());
    }

    fn report(&mut self, problem: Diagnostic) {
        // After a missing quote, strings and code are mistaken for each other, so only a line's first error is reported.
        let is_first_on_line = !mem::replace(&mut self.line_has_error, true);
        if is_first_on_line && self.out.problems.len() < MAX_ERRORS {
            self.out.problems.push(problem);
        }
    }

    /// Extends the text scanned last over the characters that pass a test, and returns them.
    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.scanner.remainder();
        let length = rest.find(|character| !test(character)).unwrap_or(rest.len());
        self.scanner.bump(length);
        &rest[..length]
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_next = self.scanner.remainder().starts_with(wanted);
        if is_next {
            self.scanner.bump(wanted.len_utf8());
        }
        is_next
    }
}
