//! How large the things in a game may be. Each limit is far beyond real games, and keeps a slip from filling memory.

use std::ops::RangeInclusive;

/// The limits that a game is read and compiled under. A default size is also the most that there can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The width or height of a picture, in pixels.
    pub picture_side: u32,
    /// The width or height of a room, in pixels.
    pub room_side: u32,
    /// How deep brackets and macros may nest, if not as the compiler would have it.
    pub source_nesting: Option<usize>,
    /// How many tokens macros may add to one piece of code, likewise.
    pub macro_expansion: Option<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            picture_side: LARGEST_PICTURE_SIDE,
            room_side: LARGEST_ROOM_SIDE,
            source_nesting: None,
            macro_expansion: None,
        }
    }
}

impl Limits {
    pub fn picture_sides(self) -> RangeInclusive<u32> {
        1..=self.picture_side.clamp(1, LARGEST_PICTURE_SIDE)
    }

    pub fn room_sides(self) -> RangeInclusive<u32> {
        1..=self.room_side.clamp(1, LARGEST_ROOM_SIDE)
    }
}

/// The longest side of a texture that graphics cards commonly take.
pub const LARGEST_PICTURE_SIDE: u32 = 16384;
/// Beyond this, a 32-bit position cannot tell one pixel from the next.
pub const LARGEST_ROOM_SIDE: u32 = 1 << 24;
