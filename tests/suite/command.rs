//! Running the `gimlet` binary, and comparing what it says.

use std::fs::{self, File};
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use libtest_mimic::Failed;

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn gimlet(folder: &Path) -> Command {
    // `tests/windows/run` sets this, to test another build.
    let program = std::env::var_os("GIMLET_UNDER_TEST").unwrap_or_else(|| env!("CARGO_BIN_EXE_gimlet").into());
    let mut command = Command::new(program);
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
    Ok(Outcome {
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: without_locals(&text(&output.stderr)),
    })
}

/// Drops the notes on local variables from reports, since they depend on which tier ran the code.
fn without_locals(reports: &str) -> String {
    reports.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("= note: locals: ")).collect()
}

/// Runs a game, and kills it unless `may_go_on` keeps agreeing. It is asked only where the system tells what a process
/// uses.
pub fn supervise(
    folder: &Path,
    arguments: &[&str],
    mut may_go_on: impl FnMut(Usage) -> bool,
) -> Result<Outcome, Failed> {
    let scratch = tempfile::tempdir()?;
    let [stdout, stderr, saves] = ["stdout", "stderr", "saves"].map(|name| scratch.path().join(name));
    let mut command = gimlet(folder);
    command.args(arguments).arg("--save-dir").arg(saves).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    let mut child = command.spawn()?;
    while child.try_wait()?.is_none() {
        if Usage::of(child.id()).is_some_and(|usage| !may_go_on(usage)) {
            child.kill()?;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    let text = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Outcome { status: child.wait()?.code(), stdout: text(stdout)?, stderr: text(stderr)? })
}

pub struct Usage {
    /// On a processor, so that a busy computer makes no difference.
    pub time: Duration,
    pub bytes: u64,
}

impl Usage {
    fn of(process: u32) -> Option<Self> {
        let read = |name| fs::read_to_string(format!("/proc/{process}/{name}")).ok();
        let number = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
        let (schedule, status) = (read("schedstat")?, read("status")?);
        let kibibytes = number(status.split_once("VmRSS:")?.1)?;
        Some(Self { time: Duration::from_nanos(number(&schedule)?), bytes: kibibytes << 10 })
    }
}

/// Copies a folder, and writes a test's own files over the copy.
pub fn lay_out(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    copy: &Path,
) -> Result<(), Failed> {
    for file in crate::files_ending(folder, "") {
        write_files(copy, [(file.strip_prefix(folder)?, fs::read(&file)?)])?;
    }
    Ok(write_files(copy, files)?)
}

pub fn write_files(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> std::io::Result<()> {
    files.into_iter().try_for_each(|(relative, contents)| {
        let path = folder.join(relative);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, contents))
    })
}

/// The seeds that an environment variable asks for, as a count or as `FIRST..END`.
pub fn seeds(variable: &str, default: u64) -> Range<u64> {
    let wanted = std::env::var(variable).unwrap_or_default();
    let (first, end) = wanted.split_once("..").unwrap_or(("0", &wanted));
    first.parse().unwrap_or(0)..end.parse().unwrap_or(default)
}

impl Outcome {
    /// Whether it ended by a signal or a panic.
    pub fn has_crashed(&self) -> bool {
        self.status.is_none() || self.stderr.contains("panicked at")
    }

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

pub fn expect_pieces(text: &str, pieces: &[&str]) -> Result<(), Failed> {
    let missing = pieces.iter().find(|piece| !text.contains(*piece));
    missing.map_or(Ok(()), |piece| Err(format!("{piece:?} is not in\n{text}").into()))
}

/// Says which flags a check failed with.
pub fn with_flags(flags: &[&str], checked: Result<(), Failed>) -> Result<(), Failed> {
    checked.map_err(|failure| format!("with {}: {}", flags.join(" "), failure.message().unwrap_or_default()).into())
}
