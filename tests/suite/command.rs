//! Running the `gimlet` binary, and comparing what it says.

use std::path::Path;
use std::process::{Command, Stdio};

use libtest_mimic::Failed;

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn gimlet(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gimlet"));
    command.current_dir(folder).stdin(Stdio::null());
    command
}

/// Runs to the end. `gimlet run` is given a save folder that is thrown away.
pub fn run(folder: &Path, arguments: &[&str]) -> Result<Outcome, Failed> {
    let scratch = tempfile::tempdir()?;
    let mut command = gimlet(folder);
    command.args(arguments);
    if arguments.first() == Some(&"run") {
        command.arg("--save-dir").arg(scratch.path().join("saves"));
    }
    let output = command.output()?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Outcome { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) })
}

impl Outcome {
    pub fn expect_status(&self, wanted: i32) -> Result<(), Failed> {
        if self.status == Some(wanted) {
            return Ok(());
        }
        Err(format!("the status was {:?}, not {wanted}\n{}", self.status, self.stderr).into())
    }
}

pub fn expect_text(what: &str, got: &str, wanted: &str) -> Result<(), Failed> {
    if got == wanted {
        return Ok(());
    }
    let line = got.lines().zip(wanted.lines()).take_while(|(got, wanted)| got == wanted).count();
    let from_there = |text: &str| text.lines().skip(line).take(12).collect::<Vec<_>>().join("\n");
    Err(format!(
        "{what} differs at line {}\n--- got\n{}\n--- wanted\n{}",
        line + 1,
        from_there(got),
        from_there(wanted)
    )
    .into())
}

/// Says which flags a check failed with.
pub fn with_flags(flags: &[&str], checked: Result<(), Failed>) -> Result<(), Failed> {
    checked.map_err(|failure| format!("with {}: {}", flags.join(" "), failure.message().unwrap_or_default()).into())
}
