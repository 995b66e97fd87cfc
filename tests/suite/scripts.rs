//! Scripts with their expected output beside them.

use std::fs;
use std::path::Path;

use libtest_mimic::{Failed, Trial};

use crate::command::{self, Outcome, expect_text};
use crate::{files_ending, repository, test_name, tiers};

pub fn trials() -> Vec<Trial> {
    let scripts = files_ending(&repository().join("tests/scripts"), ".gml");
    scripts.into_iter().map(|script| Trial::test(test_name(&script), move || check(&script))).collect()
}

fn check(script: &Path) -> Result<(), Failed> {
    let source = String::from_utf8_lossy(&fs::read(script)?).into_owned();
    let (folder, name) = (script.parent().ok_or("no folder")?, script.file_name().ok_or("no name")?.to_string_lossy());
    let mut arguments = vec!["run", &name];
    arguments.extend(
        source.lines().next().and_then(|line| line.strip_prefix("// run:")).unwrap_or_default().split_whitespace(),
    );

    let outcome = command::run(folder, &[&arguments[..], &["--no-jit"]].concat())?;
    if std::env::var_os("GIMLET_BLESS").is_some() {
        bless(&script.with_extension("out"), &outcome.stdout)?;
        bless(&script.with_extension("err"), &outcome.stderr)?;
    }
    compare(script, &outcome)?;
    let is_heavy = source.lines().any(|line| line == "// no stress");
    let modes: [&[&str]; 4] = [&[], &["--eager-jit"], &["--no-jit", "--gc-stress"], &["--eager-jit", "--gc-stress"]];
    modes.into_iter().take(if is_heavy { 2 } else { modes.len() }).try_for_each(|flags| {
        let (outcome, tier) = tiers::run(folder, &[&arguments, flags].concat())?;
        command::with_flags(flags, compare(script, &outcome))?;
        // Code under a step limit is always interpreted.
        let is_native =
            tiers::HAS_NATIVE_TIER && flags.contains(&"--eager-jit") && !arguments.contains(&"--step-limit");
        let has_run = outcome.status == Some(0) || !outcome.stdout.is_empty();
        if is_native && has_run && tier.is_none_or(|tier| tier.entries == 0) {
            return command::with_flags(flags, Err(format!("no native code ran: {tier:?}").into()));
        }
        Ok(())
    })
}

fn compare(script: &Path, outcome: &Outcome) -> Result<(), Failed> {
    let [stdout, stderr] = ["out", "err"].map(|extension| fs::read_to_string(script.with_extension(extension)).ok());
    if stdout.is_none() && stderr.is_none() {
        return Err("the script has neither a .out nor a .err file".into());
    }
    let stderr = stderr.unwrap_or_default();
    expect_text("standard error", &outcome.stderr, &stderr)?;
    expect_text("standard output", &outcome.stdout, &stdout.unwrap_or_default())?;
    outcome.expect_status(stderr.lines().any(|line| line.starts_with("error")).into())
}

fn bless(path: &Path, text: &str) -> std::io::Result<()> {
    match text {
        "" if path.exists() => fs::remove_file(path),
        "" => Ok(()),
        _ => fs::write(path, text),
    }
}
