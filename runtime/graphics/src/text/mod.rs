//! Fonts, and the measuring and breaking of text. None of it needs a renderer.

mod baked;
mod field;
mod font;
mod layout;
mod outline;

pub(crate) use field::Coat;
pub use field::FontEffects;
pub use font::{Font, Fonts, Glyph, SpriteFont};
pub use layout::{Alignment, Line, Paragraph, Wrap};
