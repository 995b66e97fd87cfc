//! The program that `gimlet pack` joins a game to.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    gimlet::cli::player_main()
}
