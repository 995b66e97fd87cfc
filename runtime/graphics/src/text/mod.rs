//! Fonts, and the measuring and breaking of text. None of it needs a renderer.

mod baked;
mod font;
mod layout;
mod outline;

pub use font::{Font, Fonts, Glyph, SpriteFont};
pub use layout::{Alignment, Line, Paragraph, Wrap};
