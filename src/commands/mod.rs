//! One module for each command.

mod builtins;
mod check;
mod run;

pub use builtins::builtins;
pub use check::{check, disasm};
pub use run::run;
