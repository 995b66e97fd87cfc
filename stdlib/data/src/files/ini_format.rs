//! The text of an INI file. GameMaker's dialect has no escapes, and quoted values that may span lines. A name or a value
//! that it cannot hold is written as [`ESCAPE`] and a JSON string.

use indexmap::IndexMap;

/// Its digit is the version of this addition to the format.
const ESCAPE: &str = "json1:";
const QUOTES: [char; 2] = ['"', '\''];
const COMMENT_MARKS: [char; 2] = [';', '#'];

#[derive(Default)]
pub(super) struct Ini {
    sections: IndexMap<String, Commented<Section>>,
    /// The comments after the last key.
    last_lines: String,
}

type Section = IndexMap<String, Commented<String>>;

#[derive(Default)]
struct Commented<T> {
    item: T,
    /// Comments, blank lines and lines that mean nothing, each with its line end.
    lines_above: String,
    /// The comment at the end of its line, with its mark.
    comment: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comments {
    Kept,
    LeftOut,
}

impl Ini {
    pub(super) fn parse(text: &str) -> Self {
        let lines = Lines::new(text.trim_start_matches('\u{FEFF}'));
        let mut ini = Self::default();
        let (mut section, mut above, mut number) = (String::new(), String::new(), 0);
        while let Some(&(line, _)) = lines.all.get(number) {
            if let Some((name, comment)) = read_heading(line) {
                section = name;
                ini.sections.entry(section.clone()).or_default().annotate(&mut above, comment);
            } else if let Some((key, rest)) = read_key(line) {
                let (value, comment) = match lines.read_long_value(number, rest) {
                    Some((value, last)) => {
                        number = last;
                        (value, "")
                    }
                    None => read_value(rest),
                };
                let entry = ini.entry(&section, &key);
                entry.item = value;
                entry.annotate(&mut above, comment);
            } else {
                above.extend([line, "\r\n"]);
            }
            number += 1;
        }
        Self { last_lines: above, ..ini }
    }

    pub(super) fn has_section(&self, section: &str) -> bool {
        self.sections.contains_key(section)
    }

    pub(super) fn get(&self, section: &str, key: &str) -> Option<&str> {
        Some(&self.sections.get(section)?.item.get(key)?.item)
    }

    pub(super) fn set(&mut self, section: &str, key: &str, value: String) {
        self.entry(section, key).item = value;
    }

    /// Says whether the key was there.
    pub(super) fn remove_key(&mut self, section: &str, key: &str) -> bool {
        self.sections.get_mut(section).is_some_and(|section| section.item.shift_remove(key).is_some())
    }

    /// Says whether the section was there.
    pub(super) fn remove_section(&mut self, section: &str) -> bool {
        self.sections.shift_remove(section).is_some()
    }

    /// The text from which [`parse`](Self::parse) gives the same sections, keys and values.
    pub(super) fn text(&self, comments: Comments) -> String {
        let mut text = String::new();
        for (name, section) in &self.sections {
            let is_plain = is_plain_name(name) && !name.contains(']');
            let heading = format!("[{}]", if is_plain { name.clone() } else { escape(name) });
            section.write(&mut text, &heading, comments, |line| read_heading(line).is_some_and(|read| read.0 == *name));
            for (key, value) in &section.item {
                let is_plain = is_plain_name(key) && !key.contains('=') && !key.starts_with(['[', ';', '#']);
                let key = if is_plain { key.clone() } else { escape(key) };
                let line = format!("{key}={}", write_value(&value.item));
                value.write(&mut text, &line, comments, |line| {
                    !line.contains('\n') && read_value(&line[key.len() + 1..]).0 == value.item
                });
            }
        }
        if comments == Comments::Kept { text + &self.last_lines } else { text }
    }

    fn entry(&mut self, section: &str, key: &str) -> &mut Commented<String> {
        self.sections.entry(section.to_owned()).or_default().item.entry(key.to_owned()).or_default()
    }
}

impl<T> Commented<T> {
    fn annotate(&mut self, lines_above: &mut String, comment: &str) {
        self.lines_above.extend(lines_above.drain(..));
        if !comment.is_empty() {
            self.comment = if comment.starts_with(COMMENT_MARKS) { comment.to_owned() } else { format!("; {comment}") };
        }
    }

    /// Writes an item's line. Its comment goes above it if it would otherwise be misread.
    fn write(&self, text: &mut String, line: &str, comments: Comments, reads_back: impl Fn(&str) -> bool) {
        if comments == Comments::Kept {
            text.push_str(&self.lines_above);
            if !self.comment.is_empty() {
                let whole = format!("{line} {}", self.comment);
                if reads_back(&whole) {
                    return text.extend([whole.as_str(), "\r\n"]);
                }
                text.extend([self.comment.as_str(), "\r\n"]);
            }
        }
        text.extend([line, "\r\n"]);
    }
}

struct Lines<'a> {
    /// Each line, and its line end.
    all: Vec<(&'a str, &'a str)>,
    /// For each of [`QUOTES`], the lines that end in it, and whether each makes sense without a line before it.
    closing: [Vec<(usize, bool)>; 2],
}

impl<'a> Lines<'a> {
    fn new(mut text: &'a str) -> Self {
        let mut all = Vec::new();
        while !text.is_empty() {
            let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
            let (end, rest) = rest.split_at(if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) });
            all.push((line, end));
            text = rest;
        }
        let closing = QUOTES.map(|quote| {
            let lines = all.iter().enumerate().filter(|(_, (line, _))| line.trim_end().ends_with(quote));
            lines.map(|(number, (line, _))| (number, stands_alone(line))).collect()
        });
        Self { all, closing }
    }

    /// A quoted value that goes on past its line, and the number of its last line.
    ///
    /// A quote that is never closed must not swallow the keys below it. So the last line must make no sense alone, or else
    /// have the line ends that a game writes: `\n` inside a value, and `\r\n` after it.
    fn read_long_value(&self, number: usize, rest: &str) -> Option<(String, usize)> {
        let (quote, closing, first) = (QUOTES.into_iter().zip(&self.closing))
            .find_map(|(quote, closing)| Some((quote, closing, rest.trim_start().strip_prefix(quote)?)))?;
        let &(last, stands_alone) = closing.get(closing.partition_point(|&(other, _)| other <= number))?;
        let is_from_game = self.all[number].1 == "\n" && self.all[last].1 == "\r\n";
        if first.contains(quote) || (stands_alone && !is_from_game) {
            return None;
        }
        let between = self.all[number + 1..last].iter().map(|&(line, _)| line);
        let lines = [first].into_iter().chain(between).chain(self.all[last].0.trim_end().strip_suffix(quote));
        Some((lines.collect::<Vec<_>>().join("\n"), last))
    }
}

/// Whether a line that ends in a quote is a comment, a heading or a key. A lone `"` can only close something.
fn stands_alone(line: &str) -> bool {
    let has_lone_quote = line.trim_end().strip_suffix('"').is_some_and(|before| !before.contains('"'));
    !has_lone_quote && (is_comment(line) || read_heading(line).is_some() || read_key(line).is_some())
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with(COMMENT_MARKS)
}

/// A section's name, and whatever follows it.
fn read_heading(line: &str) -> Option<(String, &str)> {
    let inside = line.trim_start().strip_prefix('[')?;
    if let Some((name, after)) = unescape(inside) {
        return Some((name, after.strip_prefix(']')?.trim()));
    }
    let ends_name = |&at: &usize| inside[at + 1..].trim_start().is_empty() || is_comment(&inside[at + 1..]);
    let end = inside.match_indices(']').map(|(at, _)| at).find(ends_name).or_else(|| inside.find(']'))?;
    Some((inside[..end].trim().to_owned(), inside[end + 1..].trim()))
}

/// A key, and all that follows its `=`.
fn read_key(line: &str) -> Option<(String, &str)> {
    if let Some((key, after)) = unescape(line) {
        return Some((key, after.trim_start().strip_prefix('=')?));
    }
    line.split_once('=').filter(|_| !is_comment(line)).map(|(key, rest)| (key.trim().to_owned(), rest))
}

/// A value on one line, and its comment.
fn read_value(rest: &str) -> (String, &str) {
    let (value, comment) = unescape(rest).unwrap_or_else(|| {
        let (value, comment) = split_quoted(rest.trim()).unwrap_or_else(|| split_unquoted(rest));
        (value.to_owned(), comment)
    });
    (value, comment.trim())
}

/// What is inside a value's quotes and what follows them, if that is at most a comment.
///
/// A game writes quotes inside a value as they are, so a line that ends in `"` usually closes there. The exception is a
/// value with no quotes inside, and a comment whose own quotes are in pairs.
fn split_quoted(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|first| QUOTES.contains(first))?;
    let rest = &text[1..];
    let mut splits = rest.match_indices(quote).map(|(at, _)| (&rest[..at], &rest[at + 1..]));
    let is_spaced_comment = |after: &str| after.starts_with(char::is_whitespace) && is_comment(after);
    let early = if quote == '"' && rest.ends_with(quote) {
        splits.next().filter(|(_, after)| is_spaced_comment(after) && after.matches(quote).count().is_multiple_of(2))
    } else {
        splits.find(|(_, after)| is_spaced_comment(after))
    };
    early.or_else(|| rest.rsplit_once(quote).filter(|(_, after)| after.is_empty() || is_comment(after)))
}

/// A comment needs a space before it, and a `#` one after it too, so that `a;b` and `Level #1` are values.
fn split_unquoted(text: &str) -> (&str, &str) {
    let marks = [" ;", "\t;", " # ", "\t# "].iter().filter_map(|mark| text.find(mark));
    let (value, comment) = text.split_at(if text.starts_with("; ") { 0 } else { marks.min().unwrap_or(text.len()) });
    (value.trim(), comment)
}

fn write_value(value: &str) -> String {
    let quoted = if value.contains(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t')) {
        None
    } else if value.contains('\n') {
        QUOTES.into_iter().find(|&quote| !value.contains(quote)).map(|quote| format!("{quote}{value}{quote}"))
    } else {
        Some(format!("\"{value}\"")).filter(|quoted| read_value(quoted).0 == value)
    };
    quoted.unwrap_or_else(|| escape(value))
}

fn is_plain_name(name: &str) -> bool {
    name.trim() == name && !name.contains(char::is_control) && !name.starts_with(ESCAPE)
}

fn escape(text: &str) -> String {
    format!("{ESCAPE}{}", serde_json_lenient::Value::from(text))
}

/// The escaped text at the start of some more, and the rest.
fn unescape(text: &str) -> Option<(String, &str)> {
    let json = text.trim_start().strip_prefix(ESCAPE).filter(|json| json.starts_with('"'))?;
    let mut strings = serde_json_lenient::Deserializer::from_str(json).into_iter::<String>();
    Some((strings.next()?.ok()?, &json[strings.byte_offset()..]))
}
