//! Files of scripted input: one event a line, each with the frame that sees it.

mod parse;
mod words;
mod write;

use std::time::{Duration, SystemTime};

use gimlet_diagnostics::{Diagnostic, FileId, SourceMap};

use crate::{InputEvent, Key};

/// What comes before the code of a key that has no name, as in `key186`.
const KEY_CODE_PREFIX: &str = "key";

/// The characters that are written with a backslash inside quotes.
const ESCAPES: [(char, char); 7] =
    [('\\', '\\'), ('"', '"'), ('b', '\u{8}'), ('t', '\t'), ('n', '\n'), ('r', '\r'), ('e', '\u{1b}')];

/// One line of an input file. It displays as that line.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptLine {
    /// Counted from 1.
    pub frame: u64,
    pub event: InputEvent,
}

/// What a recording says about the run as a whole. It displays as a line for each that is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunSettings {
    /// The version of the file's format, if it names one.
    pub format: Option<u32>,
    pub seed: Option<u32>,
    /// When the game's calendar starts, in seconds since 1970.
    pub date: Option<u32>,
    /// The room to start in.
    pub room: Option<String>,
    /// How many frames to run.
    pub frames: Option<u64>,
}

impl RunSettings {
    /// The format that is written. Format 1, Gimlet 0.1's, had other random numbers for a seed and no `format` line.
    pub const FORMAT: u32 = 2;

    /// The format that a file is played by. One that names none is of format 1 only if it depends on that by a seed.
    pub fn format(&self) -> u32 {
        self.format.unwrap_or(if self.seed.is_some() { 1 } else { Self::FORMAT })
    }

    pub fn start_time(&self) -> Option<SystemTime> {
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(self.date?.into()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct InputScript {
    pub settings: RunSettings,
    /// In order of frame, and within a frame in the file's order.
    lines: Vec<ScriptLine>,
}

impl InputScript {
    /// Reads a file, or reports every line that is wrong.
    pub fn parse(sources: &SourceMap, file: FileId) -> Result<Self, Vec<Diagnostic>> {
        let mut settings = RunSettings::default();
        let mut lines = parse::lines(sources.text(file), file, &mut settings)?;
        lines.sort_by_key(|line| line.frame);
        if !lines.iter().any(|line| matches!(line.event, InputEvent::Text(_))) {
            lines = with_typing(lines);
        }
        Ok(Self { settings, lines })
    }

    /// The events to apply before a frame, counted from 1.
    pub fn events(&self, frame: u64) -> impl Iterator<Item = &InputEvent> {
        let first = self.lines.partition_point(|line| line.frame < frame);
        self.lines[first..].iter().take_while(move |line| line.frame == frame).map(|line| &line.event)
    }
}

/// Makes the keys of a file that has no `text` lines type what they would on a real keyboard.
fn with_typing(lines: Vec<ScriptLine>) -> Vec<ScriptLine> {
    let mut shifted = false;
    let mut all = Vec::new();
    for line in lines {
        let typed = match line.event {
            InputEvent::Key { key, down } if key.either_side().unwrap_or(key) == Key::SHIFT => {
                shifted = down;
                None
            }
            InputEvent::Key { key, down: true } => character(key, shifted),
            _ => None,
        };
        let frame = line.frame;
        all.push(line);
        all.extend(typed.map(|character| ScriptLine { frame, event: InputEvent::Text(character.into()) }));
    }
    all
}

fn character(key: Key, shifted: bool) -> Option<char> {
    match char::from(key.0) {
        letter @ 'A'..='Z' if !shifted => Some(letter.to_ascii_lowercase()),
        plain @ ('A'..='Z' | '0'..='9' | ' ') => Some(plain),
        _ => key.control_character(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<InputScript, Vec<String>> {
        let mut sources = SourceMap::default();
        let file = sources.add("keys", text);
        let describe = |problem: &Diagnostic| {
            format!("{} {}", sources.location(problem.span.unwrap()), problem.help.as_deref().unwrap_or_default())
        };
        InputScript::parse(&sources, file).map_err(|problems| problems.iter().map(describe).collect())
    }

    #[test]
    fn every_event_is_written_as_it_is_read() {
        let text = r#"1 down A
1 up space
1 down key255
2 down mb_side1
2 mouse -3 0.5
2 nudge 1 2
3 wheel down
3 text "é # \"\b\\"
4 pad 11 connect "Pad" "0300" "a:b0"
4 pad 11 axislh -0.25
5 pad 11 disconnect
6 focus off
"#;
        let written: String = parse(text).unwrap().lines.iter().map(|line| format!("{line}\n")).collect();
        assert_eq!(written, text);
    }

    #[test]
    fn every_wrong_line_is_reported_at_its_word() {
        let problems = parse("0 down A\n1 dwon A # no\n2 down spcae\n3 mouse 1\n4 mouse 1 nan\n5 text \"a\n6 up A B");
        let expected =
            ["1:1 ", "2:3 did you mean `down`?", "3:8 did you mean `space`?", "4:10 ", "5:11 ", "6:8 ", "7:8 "];
        assert_eq!(problems.unwrap_err(), expected.map(|problem| format!("keys:{problem}")));
    }
}
