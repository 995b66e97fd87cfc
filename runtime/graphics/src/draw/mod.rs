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
/// Nor does one frame draw more than this. Particles and layers are drawn outside any event, and so under no time limit.
const MAX_COPIES_A_FRAME: f32 = 2.0 * MAX_COPIES;

impl crate::Canvas {
    /// Resets the count of copies, for the next frame.
    pub fn renew_copies(&mut self) {
        self.copies = 0.0;
    }

    /// Whether this many more copies of a picture may be drawn.
    fn take_copies(&mut self, count: f32) -> bool {
        if count > 1.0 && self.copies + count > MAX_COPIES_A_FRAME {
            self.warn(format!("one frame tiles pictures over {MAX_COPIES_A_FRAME} times, so some are left out"));
            return false;
        }
        self.copies += count - 1.0;
        true
    }
}
