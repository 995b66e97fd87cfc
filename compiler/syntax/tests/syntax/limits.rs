//! Sources too large or too many to write out.

use std::fs;

use gimlet_syntax::Limits;
use libtest_mimic::{Failed, Trial};

use crate::{CASES, cases, read};

pub fn trials() -> Vec<Trial> {
    let nested = |depth| format!("a = {}{}", "[".repeat(depth), "]".repeat(depth));
    let macros = |count, body: fn(usize) -> String| {
        let declarations: String = (0..count).map(|n| format!("#macro M{n} {}\n", body(n + 1))).collect();
        format!("{declarations}#macro M{count}\nM0 M0")
    };
    let sources = [
        ("nesting at the limit", nested(Limits::default().nesting), None),
        ("nesting past the limit", nested(Limits::default().nesting + 1), Some("nested")),
        ("nested templates", format!("a = {}1{}", "$\"{".repeat(10_000), "}\"".repeat(10_000)), Some("nested")),
        ("long else-if chain", "if (a) exit; else ".repeat(2_000) + "exit", None),
        ("long sum", format!("a = {}1", "1 + ".repeat(50_000)), None),
        ("long prefix chain", format!("a = {}1", "!".repeat(50_000)), None),
        ("macros that double", macros(60, |next| format!("M{next} M{next}")), Some("macro")),
        ("long macro chain", macros(10_000, |next| format!("M{next}")), Some("nested")),
        ("endless errors", "a = * 2;\n".repeat(2_000), Some("expected a value")),
    ];
    let check = |(name, source, error): (&str, String, Option<&'static str>)| {
        Trial::test(name, move || match (diagnostics(&source), error) {
            (report, None) if report.is_empty() => Ok(()),
            (report, Some(word)) if report.contains(word) && report.lines().count() < 100 => Ok(()),
            (report, _) => Err(format!("expected {error:?}, but got:\n{report}").into()),
        })
    };
    sources.into_iter().map(check).chain([Trial::test("damaged sources", damaged_sources)]).collect()
}

fn diagnostics(source: &str) -> String {
    read(source, |reader, tokens| {
        reader.parse(tokens);
        String::new()
    })
}

/// Every case, cut short at each word and with each word missing, is read without a panic.
fn damaged_sources() -> Result<(), Failed> {
    for entry in fs::read_dir(CASES)? {
        for case in cases(&fs::read_to_string(entry?.path())?) {
            let words: Vec<_> = case.source.split_inclusive(|last: char| !last.is_alphanumeric()).collect();
            for at in 0..words.len() {
                let head = words[..at].concat();
                diagnostics(&head);
                diagnostics(&(head + &words[at + 1..].concat()));
            }
        }
    }
    Ok(())
}
