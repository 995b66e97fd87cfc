//! Compiling and running.

use gimlet::{Engine, ErrorKind, Limits, Result, Value};

use crate::{Log, fails, with_builders, with_engines};

#[test]
fn code_has_a_value() -> Result<()> {
    with_engines(|engine| {
        for source in ["3", "1 + 2", "abs(-3)", "abs(-3);", "var a = -3; abs(a)", "var a = 3\nreturn a", "[3][0]"] {
            assert_eq!(engine.eval::<f64>(source)?, 3.0, "{source}");
        }
        assert_eq!(engine.eval::<Value>("")?, Value::Undefined);
        assert_eq!(engine.eval::<Value>("global.a = 3")?, Value::Undefined);
        assert!(engine.eval::<bool>("global.a == 3")?);
        assert_eq!(engine.eval::<u8>("global.a")?, 3);
        Ok(())
    })
}

#[test]
fn later_code_sees_earlier_code() -> Result<()> {
    with_engines(|engine| {
        engine.run(
            "#macro BASE 10\nenum Rank { low, high } function bonus() { return 100; } globalvar gold; gold = 5;",
        )?;
        assert_eq!(engine.eval::<u32>("BASE + Rank.high + bonus() + gold")?, 116);
        Ok(())
    })
}

#[test]
fn code_can_be_loaded_again() -> Result<()> {
    with_engines(|engine| {
        let version = |n: u32| format!("#macro M {n}\nenum E {{ a = {n} }} function f() {{ return M + E.a; }}");
        engine.run(&version(1))?;
        let caller = engine.compile("caller", "f()")?;
        assert_eq!(caller.run::<u32>()?, 2);
        engine.run(&version(5))?;
        assert_eq!(caller.run::<u32>()?, 10);
        fails(engine.run(&(version(7) + ")")), ErrorKind::Compile, "script:2:");
        assert_eq!(engine.eval::<u32>("f() + M")?, 15);
        Ok(())
    })
}

#[test]
fn a_script_runs_often_and_only_when_asked() -> Result<()> {
    with_engines(|engine| {
        engine.set_global("count", 0)?;
        let script = engine.compile("count.gml", "return ++global.count;")?;
        assert_eq!(engine.global::<u32>("count")?, 0);
        (1..=200).try_for_each(|count| script.run::<u32>().map(|got| assert_eq!(got, count)))?;
        drop(engine);
        fails(script.run::<()>(), ErrorKind::Usage, "dropped");
        Ok(())
    })
}

#[test]
fn output_is_captured() -> Result<()> {
    with_builders(|builder| {
        let (printed, warned) = (Log::default(), Log::default());
        let engine = builder.on_print(printed.listener()).on_warning(warned.listener()).build();
        engine.set_global("given", 1)?;
        engine.run("show_debug_message(\"{0}!\", given); show_message(\"box\"); if (false) return mistake;")?;
        assert_eq!(engine.eval::<u8>("given")?, 1);
        assert_eq!(printed.take(), ["1!", "message: box"]);
        assert!(matches!(&warned.take()[..], [warning] if warning.contains("`mistake`")));
        Ok(())
    })
}

#[test]
fn a_configuration_chooses_macros() -> Result<()> {
    let engine = Engine::builder().configuration("Demo").build();
    assert_eq!(engine.eval::<u8>("#macro LEVELS 9\n#macro Demo:LEVELS 2\nreturn LEVELS;")?, 2);
    Ok(())
}

#[test]
fn what_needs_a_game_says_so() -> Result<()> {
    with_engines(|engine| {
        for call in [
            "draw_text(0, 0, 1)",
            "draw_clear(0)",
            "instance_number(all)",
            "keyboard_check(1)",
            "call_later(1, 0, abs)",
        ] {
            fails(engine.run(call), ErrorKind::Runtime, "only in a game");
        }
        fails(engine.call::<()>("room_goto", (0,)), ErrorKind::Runtime, "room_goto: this works only in a game");
        assert!(engine.eval::<bool>("with (all) return false; return make_colour_rgb(255, 0, 0) == c_red;")?);
        Ok(())
    })
}

#[test]
fn variables_that_need_no_world_work_with_no_game() -> Result<()> {
    with_engines(|engine| {
        engine.run("score += 5; lives = 3; health -= 10; speed = 2; alarm = [7];")?;
        let values = engine.eval::<Vec<f64>>("[score, lives, health, room_speed, speed, alarm[0]]")?;
        assert_eq!(values, [5.0, 3.0, 90.0, 60.0, 2.0, 7.0]);
        for source in ["room_width", "mouse_x", "view_xport[0]", "view_enabled = true;", "view_xport[0] = 1;"] {
            fails(engine.run(source), ErrorKind::Runtime, "only in a game");
        }
        Ok(())
    })
}

/// A variable that reached for the world, the graphics or the audio would panic, as an engine has none.
#[test]
fn no_variable_misses_the_game() {
    let library = gimlet_stdlib::library();
    let variables = library.entries().filter(|entry| matches!(entry.kind, gimlet_vm::EntryKind::Variable(_)));
    let mut refused = 0;
    for name in variables.map(|entry| entry.name) {
        let engine = Engine::builder().on_warning(|_| {}).build();
        for source in [name.to_owned(), format!("{name}[0]"), format!("{name} = 1;"), format!("{name}[0] = 1;")] {
            if let Err(error) = engine.run(&source) {
                assert_ne!(error.kind(), ErrorKind::Panic, "{source}");
                refused += usize::from(error.report().contains("only in a game"));
            }
        }
    }
    assert!(refused > 40, "{refused}");
}

/// A built-in function is also a number, so this reaches every one.
#[test]
fn no_built_in_misses_the_game() -> Result<()> {
    let engine = Engine::builder().limits(Limits::default().time(None)).on_print(|_| {}).on_warning(|_| {}).build();
    let source = "var called = 0;
        for (var f = 0; is_callable(f); f++) for (var count = 0; count < 9; count++) {
            try { script_execute_ext(f, array_create(count, 1)); called++; } catch (_) {}
        }
        return called;";
    assert!(engine.eval::<u32>(source)? > 1000);
    Ok(())
}

#[test]
fn engines_on_threads_share_nothing() -> Result<()> {
    let work = |seed: u32| -> Result<(f64, u32)> {
        let engine = Engine::builder().seed(seed / 2).build();
        engine.register("own", move || seed)?;
        engine.run("global.sum = 0; repeat (20000) global.sum += array_length([own(), string(own())]) * own();")?;
        assert_eq!(engine.eval::<String>("string(ds_list_create())")?, "ref ds_list 0");
        Ok((engine.eval("random(1)")?, engine.global("sum")?))
    };
    let threads = [0, 1, 2, 3].map(|seed| std::thread::spawn(move || work(seed)));
    let results = threads.into_iter().map(|thread| thread.join().unwrap()).collect::<Result<Vec<_>>>()?;
    assert_eq!(results.iter().map(|result| result.1).collect::<Vec<_>>(), [0, 40_000, 80_000, 120_000]);
    assert!(results[0].0 == results[1].0 && results[1].0 != results[2].0);
    Ok(())
}
