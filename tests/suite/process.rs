//! How the command behaves as a process: help, colour, signals and pipes.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};

use libtest_mimic::Trial;
use tempfile::TempDir;

use crate::command::{self, expect_pieces, expect_text};
use crate::repository;
use crate::window::{Checked, wait_for};

const SIGHUP: i32 = 1;
const SIGINT: i32 = 2;
const SIGTERM: i32 = 15;

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("process/help_and_version", help_and_version),
        Trial::test("process/no_color_is_respected", no_color_is_respected),
        Trial::test("process/ctrl_c_ends_the_game", || a_signal_ends_the_game(SIGINT)),
        Trial::test("process/sigterm_ends_the_game", || a_signal_ends_the_game(SIGTERM)),
        Trial::test("process/sighup_ends_the_game", || a_signal_ends_the_game(SIGHUP)),
        Trial::test("process/a_signal_spares_the_old_save", a_signal_spares_the_old_save),
        Trial::test("process/a_failed_write_is_reported_after_a_signal", a_failed_write_is_reported_after_a_signal),
        Trial::test("process/ctrl_c_stops_an_endless_loop", ctrl_c_stops_an_endless_loop),
        Trial::test("process/a_second_ctrl_c_ends_it_at_once", a_second_ctrl_c_ends_it_at_once),
        Trial::test("process/time_spent_suspended_is_not_counted", time_spent_suspended_is_not_counted),
        Trial::test("process/a_closed_pipe_ends_the_game", a_closed_pipe_ends_the_game),
        Trial::test("process/a_closed_pipe_ends_a_loop", a_closed_pipe_ends_a_loop),
    ]
}

fn help_and_version() -> Checked {
    let said = |flag| command::run(repository(), &[flag]).map(|outcome| outcome.stdout);
    expect_pieces(&said("--help")?, &["Play a game", "gimlet new my_game"])?;
    expect_pieces(&said("--version")?, &[concat!("gimlet ", env!("CARGO_PKG_VERSION"), "\n"), "native tier: "])
}

/// `CLICOLOR_FORCE` stands in for a terminal.
fn no_color_is_respected() -> Checked {
    for arguments in [["check", "missing"], ["check", "--unknown"]] {
        for (no_color, wants_colour) in [("", true), ("1", false)] {
            let mut gimlet = command::gimlet(repository());
            let output = gimlet.args(arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output()?;
            if output.stderr.contains(&0x1b) != wants_colour {
                return Err(format!("with NO_COLOR={no_color}: {}", output.stderr.escape_ascii()).into());
            }
        }
    }
    Ok(())
}

fn a_signal_ends_the_game(signal: i32) -> Checked {
    let mut game = Playing::start("if (++frames == 3) show_debug_message(1);", "")?;
    game.signal(signal)?;
    game.expect_end(ExitStatus::from_raw(signal), "log", "begun, ended")?;
    expect_text("standard error", &game.read("errors")?, "")?;
    expect_pieces(&game.read("recording")?, &["\nframes "])
}

/// The game is halfway through saves that take many frames.
fn a_signal_spares_the_old_save() -> Checked {
    let step = r#"if (++frames == 1) {
        buffer_save(buffer_base64_decode("b2xk"), "save");
        file_copy("save", "save.ini");
        file_text_write_string(file_text_open_write("save"), "half");
        file_text_write_string(file_text_open_write("new"), "first");
        ini_open("save.ini");
        ini_write_string("a", "b", "half");
        show_debug_message(1);
    }"#;
    let mut game = Playing::start(step, "")?;
    game.signal(SIGTERM)?;
    game.expect_status(ExitStatus::from_raw(SIGTERM))?;
    for (file, text) in [("save", "old"), ("save.unsaved", "half"), ("save.ini", "old"), ("new", "first")] {
        expect_text(file, &game.read(&format!("saves/{file}"))?, text)?;
    }
    expect_pieces(&game.read("saves/save.ini.unsaved")?, &["b=\"half\""])?;
    expect_pieces(&game.read("errors")?, &["the game was stopped", "save.unsaved", "save.ini.unsaved"])
}

fn a_failed_write_is_reported_after_a_signal() -> Checked {
    let mut game = Playing::start("if (++frames == 1) show_debug_message(1);", "")?;
    fs::create_dir_all(game.folder.path().join("saves/log"))?;
    game.signal(SIGTERM)?;
    game.expect_status(ExitStatus::from_raw(SIGTERM))?;
    expect_pieces(&game.read("errors")?, &["error: cannot write `log`"])
}

fn ctrl_c_stops_an_endless_loop() -> Checked {
    let mut game = Playing::start("show_debug_message(1); while (true) { try { while (true) {} } catch (_) {} }", "")?;
    game.signal(SIGINT)?;
    game.expect_end(ExitStatus::from_raw(SIGINT), "log.unsaved", "begun")?;
    expect_pieces(&game.read("errors")?, &["this loop was still running when", "obj_a.gml:6:", "log.unsaved"])
}

fn a_second_ctrl_c_ends_it_at_once() -> Checked {
    let mut game =
        Playing::start("if (++frames == 1) show_debug_message(1);", "show_debug_message(2); while (true) {}")?;
    game.signal(SIGINT)?;
    game.await_line()?;
    wait_for(|| {
        if game.child.try_wait()?.is_some() { Ok(()) } else { game.signal(SIGINT).and(Err("it goes on".into())) }
    })?;
    game.expect_status(ExitStatus::from_raw(SIGINT))
}

/// The loop runs for well under its limit, but is suspended for longer than that.
fn time_spent_suspended_is_not_counted() -> Checked {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("loop.gml"), "repeat (9000) {} show_debug_message(1); while (true) {}")?;
    let mut child = command::gimlet(folder.path())
        .args("run loop.gml --time-limit 4 --save-dir saves".split(' '))
        .stdout(Stdio::piped())
        .spawn()?;
    let mut game = Playing { folder, output: child.stdout.take().map(BufReader::new), child };
    game.await_line()?;
    for (signal, milliseconds) in [("-STOP", 4500), ("-CONT", 700)] {
        Command::new("kill").args([signal, &game.child.id().to_string()]).status()?;
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
    }
    game.child.try_wait()?.map_or(Ok(()), |status| Err(format!("it ended with {status}").into()))
}

fn a_closed_pipe_ends_the_game() -> Checked {
    let mut game = Playing::start("show_debug_message(1);", "")?;
    game.output = None;
    game.expect_end(ExitStatus::default(), "log", "begun, ended")?;
    expect_text("standard error", &game.read("errors")?, "")
}

fn a_closed_pipe_ends_a_loop() -> Checked {
    let mut game = Playing::start("while (true) show_debug_message(1);", "")?;
    game.output = None;
    game.expect_end(ExitStatus::default(), "log.unsaved", "begun")?;
    expect_pieces(&game.read("errors")?, &["warning: `log` was left as it was"])
}

/// A game that never ends by itself, and writes to a file that it never closes.
struct Playing {
    folder: TempDir,
    child: Child,
    output: Option<BufReader<ChildStdout>>,
}

impl Playing {
    /// Returns once the game has printed a line.
    fn start(step: &str, game_end: &str) -> Checked<Self> {
        let folder = tempfile::tempdir()?;
        let object = format!(
            "#event create\nframes = 0;\nfile = file_text_open_write(\"log\");\nfile_text_write_string(file, \"begun\");\n\
             #event step\n{step}\n#event game_end\nfile_text_write_string(file, \", ended\");\n{game_end}"
        );
        let room = "size = [8, 8]\n[[layer]]\ninstance = [{ object = \"obj_a\" }]";
        for (kind, name, text) in [("objects", "obj_a.gml", &*object), ("rooms", "rm_a.toml", room)] {
            fs::create_dir(folder.path().join(kind))?;
            fs::write(folder.path().join(kind).join(name), text)?;
        }
        let mut child = command::gimlet(folder.path())
            .args("run . --headless --time-limit 0 --save-dir saves --record recording".split(' '))
            .stdout(Stdio::piped())
            .stderr(fs::File::create(folder.path().join("errors"))?)
            .spawn()?;
        let mut game = Self { folder, output: child.stdout.take().map(BufReader::new), child };
        game.await_line()?;
        Ok(game)
    }

    fn await_line(&mut self) -> Checked {
        let line = self.output.as_mut().and_then(|output| output.by_ref().lines().next());
        line.map(drop).ok_or_else(|| format!("it printed nothing: {:?}", self.read("errors")).into())
    }

    fn signal(&self, signal: i32) -> Checked {
        Ok(Command::new("kill").args([format!("-{signal}"), self.child.id().to_string()]).status().map(drop)?)
    }

    fn read(&self, file: &str) -> Checked<String> {
        Ok(fs::read_to_string(self.folder.path().join(file))?)
    }

    fn expect_status(&mut self, wanted: ExitStatus) -> Checked {
        let status = wait_for(|| Ok(self.child.try_wait()?.ok_or("it is still running")?))?;
        expect_text("the status", &status.to_string(), &wanted.to_string())
    }

    fn expect_end(&mut self, status: ExitStatus, file: &str, saved: &str) -> Checked {
        self.expect_status(status)?;
        expect_text("the saved file", &self.read(&format!("saves/{file}"))?, saved)
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
