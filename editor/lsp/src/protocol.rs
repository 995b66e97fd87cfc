//! The protocol's positions and URIs.

use std::path::{Path, PathBuf};

use gimlet_diagnostics::{SourceMap, Span};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-').remove(b'~').remove(b':');

/// Both count from 0, and `character` counts UTF-16 code units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// The protocol's `CompletionItemKind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Function = 3,
    Field = 5,
    Variable = 6,
    Class = 7,
    Property = 10,
    Value = 12,
    Enum = 13,
    Keyword = 14,
    EnumMember = 20,
    Constant = 21,
    Event = 23,
}

impl CompletionKind {
    pub fn item(self, label: &str) -> Value {
        json!({ "label": label, "kind": self as u8 })
    }
}

impl Position {
    fn of(sources: &SourceMap, span: Span) -> Self {
        let (line, covered) = sources.first_line(span);
        Self { line: sources.location(span).line - 1, character: utf16_length(&line[..covered.start]) }
    }

    /// A position past the end of its line is at that end.
    pub fn offset_in(self, text: &str) -> usize {
        let start: usize = text.split_inclusive('\n').take(self.line).map(str::len).sum();
        let line = text[start..].split('\n').next().unwrap_or_default();
        let mut units = 0;
        let found = line.char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > self.character
        });
        start + found.map_or(line.len(), |(at, _)| at)
    }
}

impl Range {
    pub fn of(sources: &SourceMap, span: Span) -> Self {
        Self { start: Position::of(sources, span), end: Position::of(sources, Span { start: span.end, ..span }) }
    }

    pub fn touches(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}

pub fn utf16_length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Text as the compiler holds it, in which every line ends with `\n` alone.
pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A URI that is not a file's, such as that of a buffer with no name, gives a relative path.
pub fn path_of(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file://") else { return uri.into() };
    let path = percent_decode_str(rest).decode_utf8_lossy();
    match path.strip_prefix('/') {
        Some(from_drive) if cfg!(windows) => from_drive.into(),
        Some(_) => PathBuf::from(&*path),
        None => format!("//{path}").into(),
    }
}

pub fn uri_of(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = utf8_percent_encode(&path, ESCAPED_IN_PATHS);
    match path.bytes().take_while(|&byte| byte == b'/').count() {
        0 => format!("file:///{encoded}"),
        1 => format!("file://{encoded}"),
        _ => format!("file:{encoded}"),
    }
}
