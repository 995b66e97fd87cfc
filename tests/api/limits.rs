//! Limits, and what scripts can reach outside the engine.

use std::fs;
use std::time::Duration;

use gimlet::{Engine, ErrorKind, Function, Limits, Result, Value};

use crate::{fails, with_builders};

fn passes(limits: Limits, source: &str, piece: &str) -> Result<()> {
    with_builders(|builder| {
        let engine = builder.limits(limits).on_print(|_| {}).build();
        engine.register("ignore_errors", |function: Function| _ = function.call::<()>(()))?;
        engine.register("give_up", |function: Function| function.call::<()>(()).map_err(|error| error.to_string()))?;
        let error = fails(engine.run(&format!("try {{ {source} }} catch (_) {{}}")), ErrorKind::Limit, piece);
        assert!(error.location().is_some(), "{error:?}");
        assert_eq!(engine.eval::<u8>("var n = 0; repeat (5) n += array_length([n]); return n;")?, 5);
        Ok(())
    })
}

#[test]
fn time_runs_out() -> Result<()> {
    let limits = Limits::default().time(Some(Duration::from_millis(200)));
    passes(limits, "while (true) {}", "still running")?;
    passes(limits, "while (true) ignore_errors(function() { while (true) {} });", "still running")?;
    passes(limits, "give_up(function() { while (true) {} });", "still running")
}

#[test]
fn time_between_calls_is_not_counted() -> Result<()> {
    let engine = Engine::builder().limits(Limits::default().time(Some(Duration::from_secs(1)))).build();
    let numbers: Value = engine.eval("array_create(10000, 1)")?;
    std::thread::sleep(Duration::from_millis(1500));
    assert_eq!(engine.text(&numbers)?.len(), 20_003);
    Ok(())
}

#[test]
fn steps_run_out() -> Result<()> {
    passes(Limits::default().steps(Some(500)), "repeat (1000) ignore_errors(function() {});", "500 steps")
}

#[test]
fn nesting_and_macros_are_bounded() {
    let engine = Engine::builder().limits(Limits::default().source_nesting(3).macro_expansion(4).nesting(2)).build();
    fails(engine.run("return ((((1))));"), ErrorKind::Compile, "nested");
    fails(engine.run("#macro M 1 + 1 + 1\nreturn M;"), ErrorKind::Compile, "macro");
    assert!(engine.run("var a = [[[1]]]; string(a);").unwrap_err().message().contains("nested too deeply"));
}

#[test]
fn rooms_and_pictures_are_bounded() {
    let files = [("rooms/rm_a.toml", "size = [64, 64]"), ("sprites/spr_a.toml", "size = [32, 32]")];
    let load = |limits| Engine::builder().limits(limits).load_game_from_memory(files);
    fails(load(Limits::default().room_side(63)), ErrorKind::Load, "rm_a.toml");
    fails(load(Limits::default().picture_side(31)), ErrorKind::Load, "spr_a.toml");
}

#[test]
fn extreme_limits_are_harmless() {
    let least =
        Limits::default().memory(0).stack(0).reentry(0).nesting(0).source_nesting(0).picture_side(0).room_side(0);
    assert!(Engine::builder().limits(least).build().run("string([1])").is_err());
    let most = Limits::default().memory(usize::MAX).stack(usize::MAX).reentry(usize::MAX).time(Some(Duration::MAX));
    assert_eq!(Engine::builder().limits(most.steps(Some(u64::MAX))).build().eval::<u8>("1").unwrap(), 1);
}

#[test]
fn memory_runs_out() -> Result<()> {
    passes(Limits::default().memory(8 << 20), "var s = \"x\"; while (true) s += s;", "out of memory")
}

#[test]
fn recursion_runs_out() -> Result<()> {
    passes(Limits::default().stack(1000), "function f() { return f() + 1; } f();", "too much recursion")?;
    passes(Limits::default().reentry(20), "function f() { ignore_errors(f); } f();", "too much recursion")
}

#[test]
fn recursion_through_the_host_does_not_overflow_its_stack() -> Result<()> {
    let engine = Engine::new();
    engine.register("again", |engine: &Engine| engine.call::<()>("f", ()))?;
    fails(engine.run("function f() { again(); } f();"), ErrorKind::Limit, "too much recursion");
    Ok(())
}

const SAVE: &str = "function save(path) {
    try { var file = file_text_open_write(path); file_text_write_string(file, \"gold\"); file_text_close(file); } catch (_) {}
    return file_exists(path);
}";

#[test]
fn there_are_no_files_until_a_folder_is_granted() -> Result<()> {
    let home = tempfile::tempdir().unwrap();
    let (folder, secret) = (home.path().join("saves"), home.path().join("secret.txt"));
    fs::write(&secret, "secret").unwrap();

    let engine = Engine::builder().on_warning(|_| {}).build();
    engine.run(SAVE)?;
    for path in ["a.txt", "Cargo.toml", secret.to_str().unwrap()] {
        assert!(!engine.call::<bool>("save", (path,))?, "{path}");
    }

    let engine = Engine::builder().on_warning(|_| {}).grant_folder(&folder).build();
    engine.run(SAVE)?;
    assert!(engine.call::<bool>("save", ("a.txt",))?);
    for path in ["../secret.txt", secret.to_str().unwrap()] {
        assert!(!engine.call::<bool>("save", (path,))?, "{path}");
    }
    assert_eq!([folder.join("a.txt"), secret].map(|path| fs::read_to_string(path).unwrap()), ["gold", "secret"]);
    Ok(())
}

#[test]
fn the_environment_is_hidden() -> Result<()> {
    assert!(std::env::var("PATH").is_ok());
    assert_eq!(Engine::new().eval::<String>("environment_get_variable(\"PATH\")")?, "");
    Ok(())
}
