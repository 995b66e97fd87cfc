//! Strings. Scripts count their characters from 1.

mod characters;
mod edit;
pub(crate) mod format;
mod search;
mod split;

use crate::walk::Walk;

gimlet_vm::topic!("Strings");

/// The index from 0 of a script's position. Any position before the first is the first.
fn index_of(position: i32) -> usize {
    position.max(1) as usize - 1
}

/// The characters that a position and a count choose, where either may be negative.
fn walk_from(size: usize, position: i32, count: Option<i64>) -> Walk {
    Walk::new(size, Some(i64::from(position) - i64::from(position > 0)), count)
}
