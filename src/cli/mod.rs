//! The `gimlet` command.

mod arguments;
mod commands;
mod limits;
mod lints;
mod live;
mod packed;
mod player;
mod recorder;
mod terminal;
mod testing;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    if let Some(outcome) = packed::play() {
        return outcome.unwrap_or_else(terminal::Failure::status);
    }
    let outcome = match Arguments::parse().command {
        Command::Run(options) => commands::run(&options),
        Command::Check { game, json } => commands::check(&game, json),
        Command::Test(options) => commands::test(&options),
        Command::New(options) => commands::new(&options),
        Command::Pack(options) => commands::pack(&options),
        Command::Disasm(game) => commands::disasm(&game),
        Command::Import { game, folder } => commands::import(&game, &folder),
        Command::Builtins { markdown } => commands::builtins(markdown),
    };
    outcome.unwrap_or_else(terminal::Failure::status)
}
