//! Reads a game folder or a GameMaker project into one plain description of a game, a [`Project`].
//! Start at [`load()`].
//!
//! This is the only crate that knows a file format: nothing after it can tell a folder from a `.yyp`.
//!
//! - All GML is handed on as spans in [`Project::sources`], so that errors point at the user's own file and line.
//! - Every id in a description is valid in it, and no object is its own ancestor.
//! - Pictures and sounds are read when they are first wanted: see [`Picture`] and [`File`].

mod context;
mod description;
mod earlier;
mod files;
mod folder;
mod gml;
pub mod keys;
mod levels;
mod limits;
mod link;
mod load;
mod picture;
mod text;
mod write;
mod yyp;

pub use description::*;
pub use earlier::Earlier;
pub use files::{File, FileError, Files};
pub use image::RgbaImage;
pub use limits::{LARGEST_PICTURE_SIDE, Limits};
pub use load::{LoadOptions, Loaded, load, load_again, load_files, load_script};
pub use picture::{Picture, PictureError};
pub use text::decode_text;
pub use write::{FolderContents, WriteError};
