//! New strings made by cutting, adding to or changing others.

use gimlet_vm::{Array, Error, Heap, Result, Str, builtin};

use super::search::find;
use super::{index_of, offset_of};
use crate::walk::Walk;

/// Up to `count` characters from a position on.
#[builtin]
fn string_copy(heap: &mut Heap, text: Str, position: i32, count: i32) -> Result<Str> {
    let first = index_of(position);
    heap.substring(text, text.byte_offset(first)..text.byte_offset(first + count.max(0) as usize))
}

/// A string without `count` characters from a position on. A negative position or count works from the end.
#[builtin]
fn string_delete(heap: &mut Heap, text: Str, position: i32, count: i64) -> Result<Str> {
    let gone = Walk::strict(text.char_count(), offset_of(position), count).range();
    match (text.byte_offset(gone.start), text.byte_offset(gone.end)) {
        (0, end) => heap.substring(text, end..text.len()),
        (start, end) if end == text.len() => heap.substring(text, 0..start),
        (start, end) => heap.string(&[&text[..start], &text[end..]].concat()),
    }
}

/// A string with a part put in before a position.
#[builtin]
fn string_insert(heap: &mut Heap, part: &str, text: Str, position: i32) -> Result<Str> {
    let (before, after) = text.split_at(text.byte_offset(index_of(position)));
    heap.string(&[before, part, after].concat())
}

/// A string with the first occurrence of a part replaced.
#[builtin]
fn string_replace(heap: &mut Heap, text: Str, part: &str, replacement: &str) -> Result<Str> {
    match find(text.as_bytes(), part).filter(|_| !part.is_empty()) {
        Some(start) => heap.string(&[&text[..start], replacement, &text[start + part.len()..]].concat()),
        None => Ok(text),
    }
}

/// A string with every occurrence of a part replaced.
#[builtin]
fn string_replace_all(heap: &mut Heap, text: Str, part: &str, replacement: &str) -> Result<Str> {
    let Some(first) = find(text.as_bytes(), part).filter(|_| !part.is_empty()) else { return Ok(text) };
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for offset in memchr::memmem::find_iter(&text.as_bytes()[first..], part) {
        result.push_str(&text[copied..first + offset]);
        result.push_str(replacement);
        heap.check_size(result.len())?;
        copied = first + offset + part.len();
    }
    result.push_str(&text[copied..]);
    heap.string(&result)
}

/// A string several times over.
#[builtin]
fn string_repeat(heap: &mut Heap, text: &str, count: i32) -> Result<Str> {
    let count = count.max(0) as usize;
    heap.check_size(text.len().saturating_mul(count))?;
    heap.string(&text.repeat(count))
}

/// A string with the letters a to z made capitals.
#[builtin]
fn string_upper(text: &str) -> String {
    text.to_ascii_uppercase()
}

/// A string with the letters A to Z made small.
#[builtin]
fn string_lower(text: &str) -> String {
    text.to_ascii_lowercase()
}

/// Only the digits of a string.
#[builtin]
fn string_digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

/// Only the English letters of a string.
#[builtin]
fn string_letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).collect()
}

/// Only the English letters and the digits of a string.
#[builtin]
fn string_lettersdigits(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// A string with each `#` made a line break, and each `\#` a plain `#`.
#[builtin]
fn string_hash_to_newline(text: &str) -> String {
    text.split("\\#").map(|part| part.replace('#', "\r\n")).collect::<Vec<_>>().join("#")
}

/// A string without the white space, or the given parts, at both of its ends.
#[builtin]
fn string_trim(heap: &mut Heap, text: Str, parts: Option<Array>) -> Result<Str> {
    let rest = string_trim_start(heap, text, parts)?;
    string_trim_end(heap, rest, parts)
}

/// A string without the white space, or the given parts, at its start.
#[builtin]
fn string_trim_start(heap: &mut Heap, text: Str, parts: Option<Array>) -> Result<Str> {
    let rest = match parts {
        Some(parts) => strip_all(heap, &text, parts, |text, part| text.strip_prefix(part))?,
        None => text.trim_start(),
    };
    heap.substring(text, text.len() - rest.len()..text.len())
}

/// A string without the white space, or the given parts, at its end.
#[builtin]
fn string_trim_end(heap: &mut Heap, text: Str, parts: Option<Array>) -> Result<Str> {
    let rest = match parts {
        Some(parts) => strip_all(heap, &text, parts, |text, part| text.strip_suffix(part))?,
        None => text.trim_end(),
    };
    heap.substring(text, 0..rest.len())
}

fn strip_all<'a>(
    heap: &Heap,
    mut text: &'a str,
    parts: Array,
    strip: impl Fn(&'a str, &str) -> Option<&'a str>,
) -> Result<&'a str> {
    let parts = nonempty_strings(parts)?;
    while let Some(rest) = heap.search(parts.iter().map(|part| strip(text, part)), Option::is_some)?.flatten() {
        heap.check_time()?;
        text = rest;
    }
    Ok(text)
}

pub(super) fn nonempty_strings(array: Array) -> Result<Vec<Str>> {
    let elements = array.iter().filter(|element| element.as_str() != Some(""));
    elements
        .map(|element| element.as_string().ok_or_else(|| Error::expected("strings in the array", element)))
        .collect()
}
