//! Strings. Scripts count their characters from 1.

mod characters;
mod edit;
pub(crate) mod format;
mod search;
mod split;

gimlet_vm::topic!("Strings");

/// The index from 0 of a script's position. Any position before the first is the first.
fn index_of(position: i32) -> usize {
    position.max(1) as usize - 1
}

/// A script's position as an array's offset: from 0, or from the end if it is negative.
fn offset_of(position: i32) -> i64 {
    i64::from(position) - i64::from(position > 0)
}
