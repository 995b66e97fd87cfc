//! What an error says.

use std::error::Error as _;
use std::num::ParseIntError;

use gimlet::{Engine, Error, ErrorKind, Function, Result};

use crate::{fails, with_engines};

#[test]
fn an_error_has_a_place_and_a_stack() -> Result<()> {
    with_engines(|engine| {
        engine.compile(
            "lib.gml",
            "function inner(s) {\n    return s.helth;\n}\nfunction outer() { inner({ health: 1 }); }",
        )?;
        let error = fails(engine.compile("main.gml", "\nouter();")?.run::<()>(), ErrorKind::Runtime, "`health`?");
        let stack: Vec<_> = error.stack().iter().map(|frame| (&*frame.function, frame.location.line)).collect();
        assert_eq!(stack, [("inner", 2), ("outer", 4), ("main.gml", 2)]);
        assert_eq!(error.to_string(), format!("{}: {}", error.location().unwrap(), error.message()));
        assert!(error.to_string().starts_with("lib.gml:2:") && error.report().contains("return s.helth;"));

        drop(engine);
        let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
        assert!(std::thread::spawn(move || boxed.to_string()).join().unwrap().contains("helth"));
        Ok(())
    })
}

#[test]
fn every_compile_error_is_reported() {
    let engine = Engine::new();
    let error = fails(engine.compile("two.gml", "abs();\nsign();"), ErrorKind::Compile, "`sign` takes");
    assert!(error.message().contains("`abs` takes") && error.location().unwrap().line == 1);
    fails(engine.run("1 + abs()"), ErrorKind::Compile, "`abs` takes");
}

#[test]
fn a_host_error_can_be_caught_or_recovered() -> Result<()> {
    with_engines(|engine| {
        engine.register("parse", |text: String| text.parse::<u8>())?;
        engine.register("refuse", || Err::<(), _>("not today"))?;
        engine.register("object", || Err::<(), _>(Error::new("no")))?;
        assert_eq!(engine.eval::<String>("try { refuse(); } catch (e) { return e.message; }")?, "refuse: not today");
        fails(engine.run("object()"), ErrorKind::Runtime, "object: no");
        let error = fails(engine.run("\nparse(\"x\")"), ErrorKind::Runtime, "script:2:1");
        assert!(error.source().unwrap().is::<ParseIntError>());
        Ok(())
    })
}

#[test]
fn what_is_thrown_passes_through_the_host() -> Result<()> {
    with_engines(|engine| {
        engine.register("pass", |function: Function| function.call::<()>(()))?;
        engine.register("guard", |function: Function| function.call::<()>(()).is_ok())?;
        engine.run("function fail() { throw { code: 7, message: \"oh\" }; }")?;
        assert_eq!(engine.eval::<u8>("try { pass(fail); } catch (e) { return e.code; }")?, 7);
        assert!(!engine.eval::<bool>("guard(fail)")?);
        assert_eq!(fails(engine.run("pass(fail)"), ErrorKind::Thrown, "oh").stack()[0].function, "fail");
        Ok(())
    })
}
