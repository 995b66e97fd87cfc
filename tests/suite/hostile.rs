//! Every built-in is called with wrong, extreme and freed arguments, by the game in `tests/hostile`.
//!
//! An error is a good answer to any of them. A panic, an abort, a hang or a flood of memory is not.

use std::fs;
use std::path::Path;
use std::time::Duration;

use gimlet_bytecode::{Environment, Predefined, VariableInfo, VariableScope};
use libtest_mimic::{Failed, Trial};

use crate::command::{self, Outcome};
use crate::repository;

/// How many bad calls each built-in gets.
const CALLS: usize = 12;
/// How many built-ins share a game, and so meet what the others have left behind.
const GROUP: usize = 128;
const FLAGS: &str =
    "run . --headless --render --seed 1 --frames 200 --time-limit 2 --memory-limit 32 --picture-limit 1024";
const PATIENCE: Duration = Duration::from_secs(120);
const MOST_MEMORY: u64 = 1 << 30;

pub fn trials() -> Vec<Trial> {
    let subjects = subjects();
    let mut trials = Vec::new();
    for seed in command::seeds("GIMLET_HOSTILE_SEEDS", 1) {
        // Neighbours in the alphabet act on the same things, so most seeds keep them together.
        let mut subjects = subjects.clone();
        subjects.rotate_left(seed as usize * 37 % GROUP);
        if seed % 3 == 2 {
            fastrand::Rng::with_seed(seed).shuffle(&mut subjects);
        }
        for (number, group) in subjects.chunks_mut(GROUP).enumerate() {
            fastrand::Rng::with_seed(seed).shuffle(group);
            let group = group.to_vec();
            trials.push(Trial::test(format!("hostile/seed_{seed}/group_{number:02}"), move || attack(seed, &group)));
        }
    }
    trials
}

/// A GML struct for each function, getter and setter.
fn subjects() -> Vec<String> {
    let library = gimlet_stdlib::library();
    let mut names = library.names();
    // One with a dot is reached only as a member.
    names.retain(|name| !name.contains('.'));
    names.sort_unstable();
    let of_name = |name: &str| match library.resolve(name) {
        Some(Predefined::Function(native, arity)) => {
            let signature = library.signature(native);
            let words = signature.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let mut parameters: Vec<_> = words.filter(|word| !word.is_empty()).skip(1).collect();
            parameters.resize(arity.most.unwrap_or(arity.least + 3), "value");
            vec![subject(name, name, &parameters, arity.least)]
        }
        Some(Predefined::Variable(variable)) => accessors(name, variable),
        _ => Vec::new(),
    };
    names.into_iter().flat_map(of_name).collect()
}

fn accessors(name: &str, VariableInfo { scope, is_array, is_writable, .. }: VariableInfo) -> Vec<String> {
    let owner = if scope == VariableScope::Instance { "instance." } else { "" };
    let place = format!("{owner}{name}{}", if is_array { "[index]" } else { "" });
    let kind = name.trim_end_matches("_index");
    let getter = format!("function(instance, index) {{ return {place}; }}");
    let setter = format!("function(value, instance, index) {{ {place} = value; }}");
    let mut subjects = vec![subject(&format!("get {name}"), &getter, &["instance", "zero"], 2)];
    subjects.extend(is_writable.then(|| subject(&format!("set {name}"), &setter, &[kind, "instance", "zero"], 3)));
    subjects
}

fn subject(name: &str, function: &str, parameters: &[&str], least: usize) -> String {
    format!("{{ name: {name:?}, run: {function}, parameters: {parameters:?}, least: {least} }}")
}

fn attack(seed: u64, subjects: &[String]) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    command::lay_out(&repository().join("tests/hostile"), [("scripts/plan.gml", "")], folder.path())?;
    let (mut first_call, mut failures) = (0, Vec::new());
    while first_call < subjects.len() * CALLS {
        let outcome = play(folder.path(), seed, first_call, subjects)?;
        let mut calls = outcome.stdout.lines().rev().filter_map(|line| line.strip_prefix('@'));
        let last = calls.next().ok_or_else(|| format!("the game did not start\n{}", outcome.stderr))?;
        if outcome.has_crashed() {
            let complaint = outcome.stderr.rfind("\nthread '").map_or("", |at| &outcome.stderr[at..]);
            failures.push(format!("from call {first_call}, status {:?} at or after {last}{complaint}", outcome.status));
        }
        // A limit, an error in a frame or the call itself may have ended the game.
        first_call =
            last.split(' ').next().and_then(|call| call.parse::<usize>().ok()).map_or(usize::MAX, |call| call + 1);
        if last.ends_with("with sound arguments") {
            first_call = first_call.next_multiple_of(CALLS);
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}

fn play(folder: &Path, seed: u64, first_call: usize, subjects: &[String]) -> Result<Outcome, Failed> {
    let subjects = subjects.join(",\n");
    let plan = format!(
        "#macro SEED {seed}\n#macro CALLS {CALLS}\n#macro FIRST_CALL {first_call}\n\
        function subjects() {{ return [\n{subjects}\n]; }}"
    );
    fs::write(folder.join("scripts/plan.gml"), plan)?;
    let arguments: Vec<_> = FLAGS.split(' ').collect();
    command::supervise(folder, &arguments, |usage| usage.time < PATIENCE && usage.bytes < MOST_MEMORY)
}
