//! The interface that built-ins are written with.

mod arguments;
mod class;
mod closure;
pub(crate) mod declaration;
mod library;
mod results;
pub(crate) mod shortcut;

pub use arguments::{Callable, FromValue, This};
pub use class::{Class, ClassId, Field};
pub use closure::Closure;
pub use library::{Entry, EntryKind, Library};
pub use results::IntoValue;
pub use shortcut::Shortcut;
