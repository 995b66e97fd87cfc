//! Types, structs, variables by name, and functions as values.

mod clone;
mod convert;
mod functions;
mod members;
mod statics;
mod types;

pub use members::FIRST_HASH;

pub(crate) use convert::handle_parse;
pub(crate) use statics::install;

gimlet_vm::topic!("Variable functions");
