//! What a game draws with: sprites, tile sets and shaders, read and uploaded when they are first wanted.

mod bitmap;
pub mod retouch;
mod shader;
mod sprite;
mod tileset;

pub use bitmap::Bitmap;
pub use shader::{Shader, Shaders, UniformId};
pub use sprite::{MaskSettings, Sprite, Sprites};
pub use tileset::{Tile, Tileset};
