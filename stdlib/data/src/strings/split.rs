//! Cutting a string into an array.

use gimlet_vm::{Array, Heap, Result, builtin};

use super::edit::nonempty_strings;
use super::search::find;

/// The pieces of a string between each occurrence of a delimiter.
#[builtin]
fn string_split(
    heap: &mut Heap,
    text: &str,
    delimiter: &str,
    remove_empty: Option<bool>,
    max_splits: Option<i32>,
) -> Result<Array> {
    let next = |_: &Heap, rest: &[u8]| {
        Ok(find(rest, delimiter).filter(|_| !delimiter.is_empty()).map(|start| (start, delimiter.len())))
    };
    split(heap, text, remove_empty, max_splits, next)
}

/// The pieces of a string between each occurrence of any of several delimiters.
#[builtin]
fn string_split_ext(
    heap: &mut Heap,
    text: &str,
    delimiters: Array,
    remove_empty: Option<bool>,
    max_splits: Option<i32>,
) -> Result<Array> {
    let delimiters = nonempty_strings(delimiters)?;
    let next = |heap: &Heap, rest: &[u8]| {
        for start in 0..rest.len() {
            heap.check_time()?;
            if let Some(found) = heap.search(delimiters.iter(), |part| rest[start..].starts_with(part.as_bytes()))? {
                return Ok(Some((start, found.len())));
            }
        }
        Ok(None)
    };
    split(heap, text, remove_empty, max_splits, next)
}

/// `next` gives the start and the length of the first delimiter in what is left.
fn split(
    heap: &mut Heap,
    mut text: &str,
    remove_empty: Option<bool>,
    max_splits: Option<i32>,
    next: impl Fn(&Heap, &[u8]) -> Result<Option<(usize, usize)>>,
) -> Result<Array> {
    let pieces = heap.array(&[])?;
    let keep = |heap: &mut Heap, piece: &str| {
        heap.check_time()?;
        if piece.is_empty() && remove_empty == Some(true) {
            return Ok(());
        }
        let piece = heap.string(piece)?;
        pieces.push(heap, piece.into())
    };
    for _ in 0..max_splits.filter(|&most| most >= 0).unwrap_or(i32::MAX) {
        let Some((start, length)) = next(heap, text.as_bytes())? else { break };
        keep(heap, &text[..start])?;
        text = &text[start + length..];
    }
    keep(heap, text)?;
    Ok(pieces)
}
