//! Characters that start no token. Most come from pasting code out of a web page, or from another language.

use gimlet_diagnostics::Diagnostic;

use super::Lexer;
use crate::token::{Kind, Value};

const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

/// White space of any script, and the characters that take no room at all.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\0' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

impl Lexer<'_> {
    pub(super) fn stray_character(&mut self) {
        let Some(character) = self.scanner.slice().chars().next().filter(|&first| !is_blank(first)) else { return };
        let problem = match character {
            '\'' | '`' => {
                self.skip_quoted(|next| next == character);
                Diagnostic::error("a string needs double quotes").help("write it as `\"text\"`")
            }
            _ if CURLY_QUOTES.contains(&character) => {
                self.skip_quoted(|next| next == '"' || CURLY_QUOTES.contains(&next));
                Diagnostic::error(format!("`{character}` is a curly quote, but a string needs straight quotes"))
                    .help("retype the quotes at both ends as `\"`; web pages and word processors often curl them")
            }
            _ if character.is_alphabetic() => return self.foreign_letter(character),
            _ => {
                let shown =
                    if character.is_control() { character.escape_unicode().to_string() } else { character.into() };
                let problem = Diagnostic::error(format!("the character `{shown}` has no meaning here"));
                match look_alike(character) {
                    Some(plain) => problem.help(format!("retype it as `{plain}`")),
                    None => problem,
                }
            }
        };
        self.reject(problem);
    }

    /// Skips what was meant as a string, so that its words are not read as code.
    fn skip_quoted(&mut self, is_quote: impl Fn(char) -> bool) {
        self.take_while(|next| next != '\n' && !is_quote(next));
        if let Some(quote) = self.scanner.remainder().chars().next().filter(|&next| is_quote(next)) {
            self.take(quote);
        }
    }

    /// Turns the whole name that holds a letter such as `ñ` into one error.
    fn foreign_letter(&mut self, letter: char) {
        self.take_while(|next| next.is_alphanumeric() || next == '_');
        let mut span = self.span();
        if let Some(start) = self.out.tokens.pop_if(|last| last.is_word() && last.span.end == span.start) {
            span = start.span.to(span);
        }
        let problem = Diagnostic::error(format!("a name cannot contain `{letter}`"));
        self.report(problem.at(span).help("names are made of the letters a to z, digits and `_`"));
        self.push(Kind::Error, Value::None, span);
    }
}

fn look_alike(character: char) -> Option<String> {
    /// How far the full-width forms of East Asian keyboards are from ASCII.
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let plain = match character {
        '‐'..='―' | '−' => "-",
        '×' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '！'..='～' => return char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET).map(String::from),
        _ => return None,
    };
    Some(plain.to_owned())
}
