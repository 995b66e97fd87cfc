//! The `gimlet` command.

mod arguments;
mod commands;
mod player;
mod session;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Run(options) => commands::run(&options),
        Command::Check(game) => commands::check(&game),
        Command::Disasm(game) => commands::disasm(&game),
        Command::Import { game, folder } => commands::import(&game, &folder),
        Command::Builtins { markdown } => commands::builtins(markdown),
    };
    outcome.unwrap_or_else(terminal::Failure::status)
}
