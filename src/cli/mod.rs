//! The `gimlet` command.

mod arguments;
mod commands;
mod identity;
mod limits;
mod live;
mod output;
mod packed;
mod player;
mod recorder;
mod save_folder;
mod stop;
mod terminal;
mod testing;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use terminal::Failure;

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    let status = packed::play().unwrap_or_else(carry_out_command).unwrap_or_else(Failure::status);
    stop::pass_on_signal();
    status
}

fn carry_out_command() -> Result<ExitCode, Failure> {
    match Arguments::parse().command {
        Command::Run(options) => commands::run(&options),
        Command::Check { game, json } => commands::check(&game, json),
        Command::Test(options) => commands::test(&options),
        Command::New(options) => commands::new(&options),
        Command::Pack(options) => commands::pack(&options),
        Command::Disasm(game) => commands::disasm(&game),
        Command::Import { game, folder } => commands::import(&game, &folder),
        Command::Builtins { markdown } => commands::builtins(markdown),
    }
}
