//! One module for each command.

mod builtins;
mod check;
mod editor;
mod import;
mod new;
mod pack;
mod profile;
mod run;
mod test;

pub use builtins::builtins;
pub use check::{check, disasm};
pub use editor::{dap, lsp};
pub use import::import;
pub use new::{NewOptions, new};
pub use pack::{PackOptions, pack, serve};
pub use run::run;
pub use test::{TestOptions, test};
