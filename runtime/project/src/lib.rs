//! Reads a game folder or a GameMaker project into one plain description of a game, a [`Project`].
//!
//! This is the only crate that knows a file format: nothing after it can tell a folder from a `.yyp`.
//!
//! - All GML is handed on as spans in [`Project::sources`], so that errors point at the user's own file and line.
//! - Every id in a description is valid in it, and no object is its own ancestor.
//! - Pictures and sounds are read when they are first wanted: see [`Picture`] and [`File`].

mod description;
mod files;
pub mod keys;
mod picture;
mod text;

pub use description::*;
pub use files::{File, FileError, Files};
pub use image::RgbaImage;
pub use picture::{LARGEST_PICTURE_SIDE, Picture, PictureError};
pub use text::decode_text;
