//! Takes one line of an input file apart, word by word.

use std::str::FromStr;

use gimlet_diagnostics::{Diagnostic, FileId, Span};

use super::ESCAPES;

pub type Parsed<T> = Result<T, Box<Diagnostic>>;

pub struct Words<'a> {
    file: FileId,
    rest: &'a str,
    /// Where `rest` starts in the file.
    offset: usize,
    /// Where the latest word starts in the file.
    start: usize,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str, file: FileId, offset: usize) -> Self {
        Self { file, rest: line, offset, start: offset }
    }

    /// Whether only a comment, or nothing, is left.
    pub fn is_finished(&self) -> bool {
        self.rest.trim_start().chars().next().is_none_or(|first| first == '#')
    }

    /// An error at the latest word.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(Span::new(self.file, self.start..self.offset))
    }

    pub fn word(&mut self, expected: &str) -> Parsed<&'a str> {
        self.start_word(expected)?;
        let length = self.rest.find(|c: char| c.is_whitespace() || c == '#').unwrap_or(self.rest.len());
        Ok(self.take(length))
    }

    /// A number that `accept` turns into what is expected.
    pub fn number<N: FromStr, T>(&mut self, expected: &str, accept: impl FnOnce(N) -> Option<T>) -> Parsed<T> {
        let word = self.word(expected)?;
        word.parse().ok().and_then(accept).ok_or_else(|| self.unexpected(expected, word).into())
    }

    /// The value that goes with the next word, in any letter case.
    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Parsed<T> {
        let names = || choices.iter().map(|&(name, _)| name);
        let expected = format!("one of `{}`", names().collect::<Vec<_>>().join("`, `"));
        let word = self.word(&expected)?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, value)| value).ok_or_else(|| self.unexpected(&expected, word).suggest(word, names()).into())
    }

    pub fn quoted(&mut self) -> Parsed<String> {
        const EXPECTED: &str = "text in double quotes";
        self.start_word(EXPECTED)?;
        let Some(inside) = self.rest.strip_prefix('"') else {
            let word = self.word(EXPECTED)?;
            return Err(self.unexpected(EXPECTED, word).into());
        };
        let mut text = String::new();
        let mut characters = inside.chars();
        let problem = loop {
            match characters.next() {
                None => break Some("this text has no closing quote"),
                Some('"') => break None,
                Some('\\') => match characters.next().and_then(|c| ESCAPES.iter().find(|&&(letter, _)| letter == c)) {
                    Some(&(_, character)) => text.push(character),
                    None => break Some(r#"a backslash must be followed by one of \ " b t n r e"#),
                },
                Some(character) => text.push(character),
            }
        };
        self.take(self.rest.len() - characters.as_str().len());
        problem.map_or(Ok(text), |problem| Err(self.error(problem).into()))
    }

    pub fn unexpected(&self, expected: &str, found: &str) -> Diagnostic {
        self.error(format!("expected {expected}, but found `{found}`"))
    }

    fn start_word(&mut self, expected: &str) -> Parsed<()> {
        if self.is_finished() {
            self.start = self.offset;
            return Err(self.error(format!("this line ends too soon: expected {expected}")).into());
        }
        self.take(self.rest.len() - self.rest.trim_start().len());
        self.start = self.offset;
        Ok(())
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.offset += length;
        taken
    }
}
