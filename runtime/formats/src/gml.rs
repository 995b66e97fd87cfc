//! The little that this crate knows of GML's text: names, string literals, and where comments and brackets end.

use std::fmt::Write;

use gimlet_diagnostics::Span;
use gimlet_project::File;

use crate::context::Context;

/// A line of white space that only keeps code on the line that it has in its file. Writing a folder leaves these out.
pub(crate) const FILLER_LINE: &str = "\x0c\n";

/// Code that is put together from places in a file that is not GML, such that an error gives that file's line.
#[derive(Default)]
pub(crate) struct Excerpt {
    text: String,
    /// The lines of the file that the text covers, once there is any.
    lines: Option<std::ops::Range<usize>>,
}

impl Excerpt {
    /// Adds code at a line of the file, or else as soon after it as there is room.
    pub fn add_line(&mut self, line: usize, code: &str) {
        let lines = self.lines.get_or_insert(line..line);
        let gap = line.saturating_sub(lines.end);
        self.text.extend(std::iter::repeat_n(FILLER_LINE, gap).chain([code, "\n"]));
        lines.end += gap + code.matches('\n').count() + 1;
    }

    pub fn finish(self, context: &Context, file: &File) -> Span {
        context.add_source(file.path(), self.text, self.lines.map_or(1, |lines| lines.start))
    }
}

/// How many bytes at the start of `text` are letters, digits or underscores.
pub(crate) fn word_length(text: &str) -> usize {
    text.find(|character: char| !character.is_alphanumeric() && character != '_').unwrap_or(text.len())
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && word_length(text) == text.len()
}

/// Includes the zero-width spaces that come with pasted text.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

/// The string literal that has this value.
pub(crate) fn quote(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            '\n' => literal.push_str("\\n"),
            _ if character.is_ascii_control() => _ = write!(literal, "\\x{:02x}", character as u32),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

/// An expression with this value in every dialect. Studio 1.4's plain strings have no escapes, but templates always do.
pub(crate) fn string_expression(text: &str) -> String {
    let literal = quote(text);
    if literal.contains('\\') { format!("${}", literal.replace('{', "\\{")) } else { literal }
}

/// What is left of `text` after any spaces and comments at its start.
pub(crate) fn skip_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_space);
        text = match (text.strip_prefix("//"), text.strip_prefix("/*")) {
            (Some(comment), _) => after(comment, "\n"),
            (_, Some(comment)) => after(comment, "*/"),
            _ => return text,
        };
    }
}

/// The length of the expression at the start of `text`. It ends outside all brackets: at a semicolon, or where
/// `starts_next` accepts the rest of the text.
pub(crate) fn expression_length(text: &str, starts_next: impl Fn(&str) -> bool) -> usize {
    let mut depth = 0_usize;
    let mut rest = text;
    loop {
        let length = text.len() - rest.len();
        let next = skip_blank(rest);
        let follows_gap = length > 0 && next.len() < rest.len();
        let Some(first) = next.chars().next() else { return length };
        if depth == 0 && (first == ';' || follows_gap && starts_next(next)) {
            return length;
        }
        rest = &next[first.len_utf8()..];
        match first {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '"' => rest = after_string(rest),
            '@' if rest.starts_with(['"', '\'']) => rest = after(&rest[1..], &rest[..1]),
            _ => {}
        }
    }
}

/// What follows the closing quote of a string, or the end of its line if it has none.
fn after_string(inside: &str) -> &str {
    let mut characters = inside.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '"' | '\n' => break,
            _ => {}
        }
    }
    characters.as_str()
}

fn after<'a>(text: &'a str, end: &str) -> &'a str {
    text.split_once(end).map_or("", |(_, rest)| rest)
}
