//! The editor's servers under bad input, and the values in an error's report. `editor/tests` drives the servers with
//! real clients.

use std::io::{Read, Write};
use std::process::Stdio;

use libtest_mimic::{Failed, Trial};

use crate::command::{expect_pieces, gimlet, write_files};

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("editor/lsp_outlives_bad_messages", lsp_outlives_bad_messages),
        Trial::test("editor/dap_outlives_bad_messages", dap_outlives_bad_messages),
        Trial::test("editor/a_report_shows_the_locals_that_are_set", a_report_shows_the_locals_that_are_set),
    ]
}

/// Sends rubbish and then some messages to a server, and gives all that it said.
fn converse(server: &str, messages: &[&str]) -> Result<String, Failed> {
    let home = tempfile::tempdir()?;
    let mut child = gimlet(home.path()).arg(server).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, mut output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    input.write_all(b"\xff\xfe\nContent-Length: 99999999999999\r\n\r\nContent-Length: 2\r\n\r\n{ cut short }")?;
    for message in ["[]", "{}"].iter().chain(messages) {
        write!(input, "Content-Length: {}\r\n\r\n{message}", message.len())?;
    }
    drop(input);
    let mut said = String::new();
    output.read_to_string(&mut said)?;
    if child.wait()?.success() { Ok(said) } else { Err(format!("the server failed after\n{said}").into()) }
}

fn lsp_outlives_bad_messages() -> Result<(), Failed> {
    let said = converse(
        "lsp",
        &[
            r#"{"id":1,"method":"textDocument/hover","params":7}"#,
            r#"{"id":2,"method":"nonsense"}"#,
            r#"{"method":"textDocument/didChange","params":{}}"#,
            r#"{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:1","text":"//\r\nx = abs(1);"}}}"#,
            r#"{"id":3,"method":"textDocument/completion","params":{"textDocument":{"uri":"untitled:1"},"position":{"line":99,"character":99}}}"#,
            r#"{"id":4,"method":"textDocument/hover","params":{"textDocument":{"uri":"untitled:1"},"position":{"line":1,"character":5}}}"#,
            r#"{"id":5,"method":"shutdown"}"#,
            r#"{"method":"exit"}"#,
        ],
    )?;
    expect_pieces(&said, &["-32700", "-32602", "-32601", r#""label":"draw_text""#, r"```gml\nabs("])
}

fn dap_outlives_bad_messages() -> Result<(), Failed> {
    let said = converse("dap", &[r#"{"seq":1,"command":"setBreakpoints"}"#, r#"{"seq":2,"command":"initialize"}"#])?;
    expect_pieces(&said, &["not understood", "the source has no path", "supportsLogPoints"])
}

fn a_report_shows_the_locals_that_are_set() -> Result<(), Failed> {
    let home = tempfile::tempdir()?;
    let script = "function fill() { var a = 7, b = 7, c = 7, d = 7, e = 7; }
        function pick(slot) {
            var name = \"lamp\", bag = [1, { a: 2 }];
            if (slot > 9) var skipped = 1;
            var found = bag[slot];
        }
        fill();
        pick(5);";
    write_files(home.path(), [("pick.gml", script)])?;
    let output = gimlet(home.path()).args(["run", "pick.gml", "--save-dir", "saves"]).output()?;
    expect_pieces(&String::from_utf8_lossy(&output.stderr), &["locals: slot = 5, bag = [1, {...}], name = \"lamp\"\n"])
}
