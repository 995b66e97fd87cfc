//! String literals: plain, verbatim and template.

use std::borrow::Cow;

use gimlet_diagnostics::{Diagnostic, Span};

use super::Lexer;
use crate::token::{Kind, Value};

/// A template string whose current field is being read as code.
pub(super) struct Template {
    /// Where the template starts among the tokens.
    first_token: usize,
    /// How many braces are open inside the field.
    braces: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn string(&mut self) {
        let text = self.text(&['"', '\\', '\n']);
        if self.take('"') {
            self.push_string(&text, self.span());
        } else if self.templates.is_empty() {
            self.reject(unterminated());
        } else {
            // This quote was meant to end the template.
            self.abandon_templates();
        }
    }

    pub(super) fn verbatim_string(&mut self) {
        let quote = if self.scanner.slice().ends_with('"') { '"' } else { '\'' };
        let text = self.take_while(|next| next != quote);
        if self.take(quote) {
            self.push_string(text, self.span());
        } else {
            self.reject(Diagnostic::error(format!(
                "this string is never closed: it needs a `{quote}` quote at its end"
            )));
        }
    }

    pub(super) fn open_template(&mut self) {
        let first_token = self.out.tokens.len();
        self.push(Kind::OpenTemplate, Value::None, self.span());
        self.template_text(first_token);
    }

    pub(super) fn brace(&mut self, brace: Kind) {
        match self.templates.last_mut() {
            Some(template) if brace == Kind::OpenBrace => template.braces += 1,
            Some(&mut Template { braces: 0, first_token }) => {
                self.templates.pop();
                self.push(Kind::CloseField, Value::None, self.span());
                return self.template_text(first_token);
            }
            Some(template) => template.braces -= 1,
            None => {}
        }
        self.push_spelt(brace);
    }

    /// Reports a field that is still open, and drops the templates around it.
    pub(super) fn abandon_templates(&mut self) {
        let Some(outermost) = self.templates.drain(..).next() else { return };
        let problem = Diagnostic::error("a `{` in this template string is never closed")
            .help("end the value with `}`, or write `\\{` to show the brace itself");
        self.reject_template(outermost.first_token, problem);
    }

    /// Reads up to the next field or the closing quote.
    fn template_text(&mut self, first_token: usize) {
        let start = self.scanner.span().end;
        let text = self.text(&['"', '\\', '\n', '{']);
        let end = self.scanner.span().end;
        if !text.is_empty() {
            self.push_string(&text, self.span_of(start, end));
        }
        if self.take('"') {
            self.push(Kind::CloseTemplate, Value::None, self.span_of(end, end + 1));
        } else if self.take('{') {
            self.push(Kind::OpenField, Value::None, self.span_of(end, end + 1));
            self.templates.push(Template { first_token, braces: 0 });
        } else {
            self.reject_template(first_token, unterminated());
        }
    }

    fn reject_template(&mut self, first_token: usize, problem: Diagnostic) {
        let Some(opening) = self.out.tokens.drain(first_token..).next() else { return };
        self.report(problem.at(opening.span));
        self.push(Kind::Error, Value::None, opening.span);
    }

    fn push_string(&mut self, text: &str, span: Span) {
        let value = Value::Text(self.interner.intern(text));
        self.push(Kind::String, value, span);
    }

    /// Decodes text up to one of `stops`, other than the backslash, which must be among them.
    fn text(&mut self, stops: &[char]) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(self.take_while(|next| !stops.contains(&next)));
        while self.take('\\') {
            let decoded = text.to_mut();
            decoded.extend(self.escape());
            decoded.push_str(self.take_while(|next| !stops.contains(&next)));
        }
        text
    }

    /// Decodes what follows a backslash. An unknown escape stands for its own character.
    fn escape(&mut self) -> Option<char> {
        let letter = self.scanner.remainder().chars().next()?;
        if letter.is_digit(8) {
            return self.character_code(8, 3);
        }
        self.take(letter);
        let has_digits = self.scanner.remainder().starts_with(|next: char| next.is_ascii_hexdigit());
        match letter {
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'a' => Some('\x07'),
            'b' => Some('\x08'),
            'v' => Some('\x0b'),
            'f' => Some('\x0c'),
            'x' if has_digits => self.character_code(16, 2),
            'u' if has_digits => self.character_code(16, usize::MAX),
            '\n' => None,
            other => Some(other),
        }
    }

    fn character_code(&mut self, radix: u32, most_digits: usize) -> Option<char> {
        let start = self.scanner.span().end;
        let code = self.digits(radix, most_digits);
        let character = char::from_u32(code).or_else(|| self.surrogate_pair(code));
        if character.is_none() {
            let problem =
                Diagnostic::error("no character has this code").at(self.span_of(start, self.scanner.span().end)).help(
                    "`\\u` takes every hexadecimal digit after it; to stop it, split the string: `\"\\u00e9\" + \"e\"`",
                );
            self.report(problem);
        }
        character
    }

    /// Joins the two halves of a character written the UTF-16 way, as in `\ud83d\ude00`.
    fn surrogate_pair(&mut self, high: u32) -> Option<char> {
        let high = u16::try_from(high).ok().filter(|_| self.scanner.remainder().starts_with("\\u"))?;
        self.scanner.bump("\\u".len());
        let low = u16::try_from(self.digits(16, usize::MAX)).ok()?;
        char::decode_utf16([high, low]).next()?.ok()
    }

    fn digits(&mut self, radix: u32, most: usize) -> u32 {
        let mut code = 0_u32;
        for digit in self.scanner.remainder().chars().map_while(|next| next.to_digit(radix)).take(most) {
            code = code.saturating_mul(radix).saturating_add(digit);
            self.scanner.bump(1);
        }
        code
    }
}

fn unterminated() -> Diagnostic {
    Diagnostic::error("this string is never closed: it needs a `\"` quote before the end of the line")
        .help("inside a string, write `\\n` for a new line and `\\\\` for a backslash")
}
