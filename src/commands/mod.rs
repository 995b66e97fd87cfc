//! One module for each command.

mod builtins;
mod check;
mod import;
mod profile;
mod run;

pub use builtins::builtins;
pub use check::{check, disasm};
pub use import::import;
pub use run::run;
