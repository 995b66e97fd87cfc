//! The interface that built-ins are written with.

mod arguments;
pub(crate) mod declaration;
mod library;
mod results;

pub use arguments::{Callable, FromValue, This};
pub use library::{Entry, EntryKind, Library};
pub use results::IntoValue;
