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
            room_side: *ROOM_SIDE.end(),
            source_nesting: None,
            macro_expansion: None,
        }
    }
}

impl Limits {
    pub fn picture_sides(self) -> RangeInclusive<u32> {
        1..=self.picture_side.clamp(1, LARGEST_PICTURE_SIDE)
    }

    pub(crate) fn room_sides(self) -> RangeInclusive<u32> {
        1..=self.room_side.clamp(1, *ROOM_SIDE.end())
    }
}

/// The longest side of a texture that graphics cards commonly take.
pub const LARGEST_PICTURE_SIDE: u32 = 16384;
pub(crate) const PICTURE_SIDE: RangeInclusive<u32> = 1..=LARGEST_PICTURE_SIDE;
/// A distance within a picture.
pub(crate) const PICTURE_OFFSET: RangeInclusive<u32> = 0..=LARGEST_PICTURE_SIDE;
/// A picture that is made from a size, not read from a file, takes at most 256 MB.
pub(crate) const MOST_FLAT_PIXELS: u64 = 1 << 26;

/// Beyond this, a 32-bit position cannot tell one pixel from the next.
const FARTHEST: i32 = 1 << 24;
pub(crate) const ROOM_SIDE: RangeInclusive<u32> = 1..=FARTHEST as u32;
pub(crate) const COORDINATE: RangeInclusive<i32> = -FARTHEST..=FARTHEST;

/// The cells of one tile layer take at most 128 MB.
pub(crate) const MOST_TILES: u64 = 1 << 25;

pub(crate) const GAME_SPEED: RangeInclusive<f32> = 1.0..=100_000.0;
pub(crate) const PATH_PRECISION: RangeInclusive<u32> = 1..=8;

pub(crate) fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}
