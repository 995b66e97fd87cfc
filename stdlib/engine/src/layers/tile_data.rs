//! The number in a cell of a tile map: a tile's index, and bits that mirror, flip and turn it.

use gimlet_project::Tilemap;
use gimlet_vm::{builtin, constants};

gimlet_vm::topic!("Tile map layers");

constants! {
    tile_index_mask = Tilemap::INDEX_MASK,
    tile_mirror = Tilemap::MIRROR,
    tile_flip = Tilemap::FLIP,
    tile_rotate = Tilemap::ROTATE,
}

/// Gives the index of the tile in some tile data.
#[builtin]
fn tile_get_index(data: u32) -> u32 {
    data & Tilemap::INDEX_MASK
}

/// Gives tile data with another index.
#[builtin]
fn tile_set_index(data: u32, index: u32) -> u32 {
    tile_set_empty(data) | tile_get_index(index)
}

/// Tells whether tile data is of an empty cell.
#[builtin]
fn tile_get_empty(data: u32) -> bool {
    tile_get_index(data) == 0
}

/// Gives tile data with the index of an empty cell.
#[builtin]
fn tile_set_empty(data: u32) -> u32 {
    data & !Tilemap::INDEX_MASK
}

macro_rules! flags {
    ($($bit:ident: $get:ident, $set:ident;)*) => {$(
        /// Tells whether tile data has this flag.
        #[builtin]
        fn $get(data: u32) -> bool {
            data & Tilemap::$bit != 0
        }

        /// Gives tile data with this flag on or off.
        #[builtin]
        fn $set(data: u32, on: bool) -> u32 {
            if on { data | Tilemap::$bit } else { data & !Tilemap::$bit }
        }
    )*};
}

flags! {
    MIRROR: tile_get_mirror, tile_set_mirror;
    FLIP: tile_get_flip, tile_set_flip;
    ROTATE: tile_get_rotate, tile_set_rotate;
}
