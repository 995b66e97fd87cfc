//! Turns sprites, tiles, text and shapes into triangles on the canvas.
//!
//! With no renderer, each call checks its ids and returns.

mod nine_slice;
mod picture;
mod primitive;
mod shapes;
mod text;
mod tiles;

pub use picture::{Image, Repeat};
pub use primitive::Primitive;
pub use shapes::{Fill, Shapes};
pub use text::TextStyle;

/// No one call draws more copies of a picture than this, however small it is scaled.
const MAX_COPIES: f32 = 1_048_576.0;
