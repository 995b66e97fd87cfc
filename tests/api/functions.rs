//! Calls in both directions.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use gimlet::{Engine, ErrorKind, Function, Rest, Result, Struct, Value};

use crate::{fails, with_engines};

#[test]
fn arguments_are_typed() -> Result<()> {
    with_engines(|engine| {
        engine.register("label", |name: String, count: u8, unit: Option<String>| {
            format!("{name} {count}{}", unit.unwrap_or_default())
        })?;
        assert_eq!(engine.eval::<String>("label(\"a\", 1) + label(\"b\", 2, \"kg\")")?, "a 1b 2kg");
        fails(
            engine.run("label(1, 1)"),
            ErrorKind::Runtime,
            "label: argument 1: expected a string, but found the number 1",
        );
        fails(engine.run("label(\"a\", 1.5)"), ErrorKind::Runtime, "argument 2: expected a whole number");
        fails(engine.run("label(\"a\", 256)"), ErrorKind::Runtime, "from 0 to 255");
        fails(engine.run("label(\"a\")"), ErrorKind::Compile, "`label` takes 2");
        fails(engine.run("var f = label; f(\"a\");"), ErrorKind::Runtime, "`label` takes 2");
        fails(engine.register("two words", || ()), ErrorKind::Usage, "cannot be the name");
        Ok(())
    })
}

#[test]
fn any_number_of_arguments() -> Result<()> {
    with_engines(|engine| {
        engine.register("join", |glue: String, Rest(words): Rest<String>| words.join(&glue))?;
        assert_eq!(engine.eval::<String>("join(\"-\") + join(\"-\", \"a\", \"b\")")?, "a-b");
        assert_eq!(engine.call::<u32>("max", Rest((0..50).collect()))?, 49);
        Ok(())
    })
}

#[test]
fn a_host_function_is_a_value() -> Result<()> {
    with_engines(|engine| {
        engine.register("double", |number: f64| number * 2.0)?;
        assert_eq!(engine.eval::<Vec<u8>>("array_map([1, 2], double)")?, [2, 4]);
        assert_eq!(engine.eval::<Function>("double")?.call::<u8>((4,))?, 8);
        Ok(())
    })
}

#[test]
fn the_host_replaces_built_ins() -> Result<()> {
    with_engines(|engine| {
        engine.register("abs", |_: f64| "mine")?;
        engine.register("draw_text", |_: f64, _: f64, text: String| text)?;
        engine.register("physics_world_create", || 1)?;
        assert_eq!(engine.eval::<String>("abs(-1) + draw_text(0, 0, \"!\")")?, "mine!");
        // The compiler works out the usual ones of these itself.
        engine.register("ord", |_: String| 1)?;
        engine.register("is_undefined", |_: Value| true)?;
        assert_eq!(engine.eval::<u8>("is_undefined(0) ? ord(\"A\") : 0")?, 1);
        let script = engine.compile("physics", "physics_world_create()")?;
        engine.register("physics_world_create", || 2)?;
        assert_eq!(script.run::<u8>()?, 2);
        Ok(())
    })
}

#[test]
fn the_host_calls_functions_methods_and_constructors() -> Result<()> {
    with_engines(|engine| {
        engine.run(
            "function Counter(start) constructor { n = start; static add = function(by = 1) { n += by; return n; } }",
        )?;
        let counter = engine.function("Counter")?.construct((5,))?;
        assert_eq!((counter.call::<u8>("add", ())?, counter.call::<u8>("add", (10,))?), (6, 16));
        let bound: Function = engine.call("method", (&counter, counter.get::<Function>("add")?))?;
        assert_eq!(bound.call::<u8>(())?, 17);
        fails(counter.call::<()>("take", ()), ErrorKind::Runtime, "no method called `take`");
        fails(engine.call::<()>("Countre", ()), ErrorKind::Runtime, "did you mean `Counter`?");
        fails(engine.call::<()>("Counter", (1,)), ErrorKind::Runtime, "is a constructor");
        Ok(())
    })
}

#[test]
fn calls_go_back_and_forth() -> Result<()> {
    with_engines(|engine| {
        engine.register("descend", |engine: &Engine, depth: u32, trail: String| {
            engine.call::<String>("visit", (depth - 1, trail + "."))
        })?;
        engine.run(
            "function visit(depth_left, trail) { return depth_left ? descend(depth_left, trail) + \"!\" : trail; }",
        )?;
        assert_eq!(engine.call::<String>("visit", (100, ""))?, ".".repeat(100) + &"!".repeat(100));
        Ok(())
    })
}

#[test]
fn a_host_function_may_compile_and_register() -> Result<()> {
    with_engines(|engine| {
        engine.register("require", |engine: &Engine, source: String| {
            engine.register("require", || "replaced while it runs")?;
            engine.eval::<Value>(&source)
        })?;
        engine.run("function outer() { return require(\"function outer() { return 0; } return 40;\") + 2; }")?;
        assert_eq!((engine.call::<u8>("outer", ())?, engine.call::<u8>("outer", ())?), (42, 0));
        Ok(())
    })
}

#[test]
fn a_host_function_knows_its_caller() -> Result<()> {
    with_engines(|engine| {
        engine.register("own_name", |engine: &Engine| engine.this()?.get::<String>("name"))?;
        assert_eq!(engine.eval::<String>("with ({ name: \"imp\" }) return own_name();")?, "imp");
        Ok(())
    })
}

#[test]
fn kept_callbacks_survive_collections() -> Result<()> {
    with_engines(|engine| {
        let kept = Rc::new(RefCell::new(Vec::new()));
        let keep = kept.clone();
        engine.register("keep", move |function: Function| keep.borrow_mut().push(function))?;
        engine
            .run("for (var i = 0; i < 20; i++) keep(method({ word: string(i * 11) }, function() { return word; }));")?;
        engine.run("repeat (500) global.litter = [{ a: string(random(1)) }]; gc_collect();")?;
        assert_eq!(kept.borrow()[7].call::<String>(())?, "77");
        Ok(())
    })
}

#[test]
fn a_panic_stops_only_the_script() -> Result<()> {
    with_engines(|engine| {
        engine.register("risky", |n: u32| assert!(n < 300, "too far"))?;
        engine.register("relay", |function: Function| _ = function.call::<()>(()))?;
        engine.run("function spin() { for (var i = 0; true; i++) { try { risky(i); } catch (_) {} } }")?;
        for source in ["spin()", "array_map([1], spin)", "relay(spin)"] {
            let error = fails(engine.run(source), ErrorKind::Panic, "risky: the host panicked: too far");
            assert_eq!(error.stack()[0].function, "spin");
            assert_eq!(engine.eval::<u8>("risky(1); return 2;")?, 2);
        }
        Ok(())
    })
}

#[test]
fn a_listener_can_neither_reenter_nor_unwind() -> Result<()> {
    let held = Rc::new(OnceCell::<Struct>::new());
    let seen = held.clone();
    let engine = Engine::builder().on_print(move |_| seen.get().unwrap().set("a", 1).unwrap()).build();
    held.set(Struct::new(&engine)?).unwrap();
    fails(engine.run("show_debug_message(1)"), ErrorKind::Panic, "while it is printing");
    assert_eq!(engine.eval::<u8>("1")?, 1);
    Ok(())
}

#[test]
fn the_host_supplies_a_built_in_that_gimlet_lacks() -> Result<()> {
    with_engines(|engine| {
        engine.register("physics_particle_count", || 1)?;
        let script = engine.compile("particles", "physics_particle_count()")?;
        engine.register("physics_particle_count", || 2)?;
        assert_eq!(script.run::<u8>()?, 2);
        Ok(())
    })
}
