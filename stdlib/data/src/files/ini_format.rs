//! The text of an INI file, in GameMaker's dialect: no escapes, and quoted values that may span lines.

use std::fmt;

use indexmap::IndexMap;

/// Values by key, by section.
#[derive(Default)]
pub(super) struct Ini(pub(super) IndexMap<String, IndexMap<String, String>>);

const QUOTES: [char; 2] = ['"', '\''];

impl Ini {
    /// Reads text whose lines end in `\n`. Lines that mean nothing are passed over.
    pub(super) fn parse(text: &str) -> Self {
        let lines: Vec<_> = text.trim_start_matches('\u{FEFF}').lines().collect();
        let last_closing = QUOTES.map(|quote| lines.iter().rposition(|line| line.trim_end().ends_with(quote)));
        let mut ini = Self::default();
        let mut section = "";
        let mut lines = lines.into_iter().enumerate();
        while let Some((number, line)) = lines.next() {
            let line = line.trim_start();
            if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
                section = name.trim();
                ini.0.entry(section.to_owned()).or_default();
            } else if let Some((key, value)) = line.split_once('=').filter(|_| !line.starts_with([';', '#'])) {
                let value = value.trim_start();
                let is_closed_later = |&(quote, last): &(char, _)| value.starts_with(quote) && last > Some(number);
                let value = match (quoted(value), QUOTES.into_iter().zip(last_closing).find(is_closed_later)) {
                    (Some(inside), _) => inside.to_owned(),
                    (None, Some((quote, _))) if !value[1..].contains(quote) => {
                        read_lines(&value[1..], quote, lines.by_ref().map(|(_, line)| line))
                    }
                    _ => without_comment(value).to_owned(),
                };
                ini.set(section, key.trim_end(), value);
            }
        }
        ini
    }

    pub(super) fn get(&self, section: &str, key: &str) -> Option<&str> {
        self.0.get(section)?.get(key).map(String::as_str)
    }

    /// Sets a key, and gives the value that it had.
    pub(super) fn set(&mut self, section: &str, key: &str, value: String) -> Option<String> {
        self.0.entry(section.to_owned()).or_default().insert(key.to_owned(), value)
    }
}

/// What is inside a value's quotes, if they close on its line with at most a comment after them.
fn quoted(value: &str) -> Option<&str> {
    let quote = value.chars().next().filter(|first| QUOTES.contains(first))?;
    let (inside, after) = value[1..].rsplit_once(quote)?;
    after.trim_start().chars().next().is_none_or(|next| matches!(next, ';' | '#')).then_some(inside)
}

/// Joins lines up to one that ends in the quote.
fn read_lines<'a>(first: &str, quote: char, lines: impl Iterator<Item = &'a str>) -> String {
    let mut value = first.to_owned();
    for line in lines {
        let last = line.trim_end().strip_suffix(quote);
        value.extend(["\n", last.unwrap_or(line)]);
        if last.is_some() {
            break;
        }
    }
    value
}

/// A comment needs a space before it, and a `#` one after it too, so that `a;b` and `Level #1` are values.
fn without_comment(value: &str) -> &str {
    let end = [" ;", "\t;", " # ", "\t# "].iter().filter_map(|mark| value.find(mark)).min();
    value[..end.unwrap_or(value.len())].trim_end()
}

impl fmt::Display for Ini {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (section, values) in &self.0 {
            write!(f, "[{section}]\r\n")?;
            for (key, value) in values {
                let quote = if value.contains('"') && value.contains(['\n', '\r']) { '\'' } else { '"' };
                write!(f, "{key}={quote}{value}{quote}\r\n")?;
            }
        }
        Ok(())
    }
}
