//! Single characters and bytes.

use gimlet_vm::{Callable, Error, Heap, IntoValue, Result, Str, Value, Vm, builtin};

use super::{index_of, offset_of};
use crate::walk::Walk;

/// How many characters a string has.
#[builtin]
fn string_length(text: Str) -> usize {
    text.char_count()
}

/// How many bytes a string takes in UTF-8.
#[builtin]
fn string_byte_length(text: &str) -> usize {
    text.len()
}

/// The character with a Unicode number, or an empty string if there is none.
#[builtin]
fn chr(heap: &mut Heap, code: u32) -> Result<Value> {
    text_of(heap, char::from_u32(code).filter(|&character| character != '\0'))
}

/// The character with a number from 1 to 255.
#[builtin]
fn ansi_char(heap: &mut Heap, code: u32) -> Result<Value> {
    chr(heap, code & 0xFF)
}

/// The Unicode number of a string's first character, or 0 if it is empty.
#[builtin]
fn ord(text: &str) -> u32 {
    text.chars().next().map_or(0, u32::from)
}

/// The character at a position, or an empty string past the end.
#[builtin]
fn string_char_at(heap: &mut Heap, text: Str, position: i32) -> Result<Value> {
    text_of(heap, character_at(text, position))
}

/// The Unicode number of the character at a position, or -1 past the end.
#[builtin]
fn string_ord_at(text: Str, position: i32) -> i32 {
    character_at(text, position).map_or(-1, |character| character as i32)
}

/// The byte at a position, or the last one past the end.
#[builtin]
fn string_byte_at(text: &str, position: i32) -> u8 {
    let bytes = text.as_bytes();
    bytes.get(index_of(position)).or(bytes.last()).copied().unwrap_or(0)
}

/// A copy of a string with one byte changed. Bytes that then spell no character become U+FFFD.
#[builtin]
fn string_set_byte_at(heap: &mut Heap, text: &str, position: i32, byte: u32) -> Result<Str> {
    let mut bytes = text.as_bytes().to_vec();
    let Some(place) = bytes.get_mut(index_of(position)).filter(|_| position > 0) else {
        return Err(Error::new(format!("position {position} is outside the string, which has {} bytes", text.len())));
    };
    *place = byte as u8;
    heap.string(&String::from_utf8_lossy(&bytes))
}

/// Calls `function(character, position)` for each character.
#[builtin]
fn string_foreach(vm: &mut Vm, text: Str, function: Callable, position: Option<i32>, count: Option<i64>) -> Result<()> {
    let walk = Walk::new(text.char_count(), position.map(offset_of), count);
    let range = walk.range();
    let characters: Vec<char> = text[text.byte_offset(range.start)..].chars().take(range.len()).collect();
    walk.indices().try_for_each(|index| {
        vm.scoped(|vm| {
            let character = characters[index - range.start].into_value(&mut vm.heap)?;
            vm.call(function, &[character, (index + 1).into()]).map(drop)
        })
    })
}

fn character_at(text: Str, position: i32) -> Option<char> {
    text[text.byte_offset(index_of(position))..].chars().next()
}

fn text_of(heap: &mut Heap, character: Option<char>) -> Result<Value> {
    match character {
        Some(character) => character.into_value(heap),
        None => "".into_value(heap),
    }
}
