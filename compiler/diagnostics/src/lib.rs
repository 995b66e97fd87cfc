//! Places in source files, and the reports that point at them.
//!
//! The project loader, the compiler and the VM all describe a problem as a [`Diagnostic`], so every message that a
//! user sees has one form.

mod advice;
mod diagnostic;
mod render;
mod source;
mod suggest;

pub use advice::NameAdvice;
pub use diagnostic::{Diagnostic, Severity, abridge, has_errors};
pub use render::Style;
pub use source::{FileId, Location, SourceMap, Span};
pub use suggest::{MOST_SUGGESTIONS, nearest};
