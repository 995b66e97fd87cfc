//! The `gimlet` command.

fn main() -> std::process::ExitCode {
    gimlet::cli::main()
}
