//! Finding one string in another.

use gimlet_vm::{Heap, Result, Str, builtin};
use memchr::memmem;

use super::index_of;

/// The position where a part first occurs in a string, or 0.
#[builtin]
fn string_pos(part: &str, text: Str) -> usize {
    string_pos_ext(part, text, 1)
}

/// The position where a part first occurs at or after `start`, or 0.
#[builtin]
fn string_pos_ext(part: &str, text: Str, start: i32) -> usize {
    let from = text.byte_offset(index_of(start));
    find(&text.as_bytes()[from..], part).map_or(0, |offset| 1 + text.char_index(from + offset))
}

/// The position where a part last occurs in a string, or 0.
#[builtin]
fn string_last_pos(part: &str, text: Str) -> usize {
    string_last_pos_ext(part, text, i32::MAX)
}

/// The position where a part last occurs at or before `start`, or 0.
#[builtin]
fn string_last_pos_ext(part: &str, text: Str, start: i32) -> usize {
    let end = text.len().min(text.byte_offset(index_of(start)) + part.len());
    let found = memmem::rfind(&text.as_bytes()[..end], part.as_bytes()).filter(|_| start > 0);
    found.map_or(0, |offset| 1 + text.char_index(offset))
}

/// How many times a part occurs in a string, counting those that overlap.
#[builtin]
fn string_count(heap: &Heap, part: &str, text: &str) -> Result<usize> {
    match *part.as_bytes() {
        [] => Ok(0),
        [byte] => Ok(memchr::memchr_iter(byte, text.as_bytes()).count()),
        _ => {
            let finder = memmem::Finder::new(part);
            let after_next = |from: usize| Some(from + finder.find(&text.as_bytes()[from..])? + 1);
            let mut occurrences = std::iter::successors(after_next(0), |&from| after_next(from));
            occurrences.try_fold(0, |count, _| heap.check_time().map(|()| count + 1))
        }
    }
}

/// Whether a string starts with a part.
#[builtin]
fn string_starts_with(text: &str, part: &str) -> bool {
    text.starts_with(part)
}

/// Whether a string ends with a part.
#[builtin]
fn string_ends_with(text: &str, part: &str) -> bool {
    text.ends_with(part)
}

/// The byte at which a part starts.
#[inline]
pub(super) fn find(text: &[u8], part: &str) -> Option<usize> {
    match *part.as_bytes() {
        [byte] => memchr::memchr(byte, text),
        _ => memmem::find(text, part.as_bytes()),
    }
}
