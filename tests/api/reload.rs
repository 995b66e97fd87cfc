//! Changed files, put into a running game.

use std::fs;

use gimlet::{Builder, Engine, ErrorKind, Function, Game, Result};

use crate::{Log, fails, with_builders};

const ROOM: (&str, &str) = ("rooms/rm_a.toml", "size = [64, 64]\n[[layer]]\ninstance = [{ object = \"obj_a\" }]");
const OBJECT: &str = "objects/obj_a.gml";
const SCRIPT: &str = "scripts/help.gml";

fn running_game(builder: Builder, object: &str) -> Result<Game> {
    let mut game = builder.load_game_from_memory([ROOM, (OBJECT, object)])?;
    game.step()?;
    Ok(game)
}

fn x_after_a_step(game: &mut Game) -> Result<f64> {
    game.step()?;
    game.instances("obj_a")?[0].get("x")
}

#[test]
fn a_folder_is_read_again() -> Result<()> {
    with_builders(|builder| {
        let folder = tempfile::tempdir().unwrap();
        let save = |(path, text): (&str, &str)| {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, text)).unwrap();
        };
        [ROOM, (OBJECT, "#event step\nx += 1;")].into_iter().for_each(save);
        let mut game = builder.configuration("Fast").load_game(folder.path())?;
        assert_eq!(x_after_a_step(&mut game)?, 1.0);

        save((OBJECT, "#event step\nx += PACE;"));
        save((SCRIPT, "#macro PACE 10\n#macro Fast:PACE 100"));
        assert_eq!(x_after_a_step(&mut game)?, 2.0, "nothing changes until the host asks");
        let reload = game.reload()?;
        assert!(reload.errors.is_empty() && reload.needs_restart.is_empty(), "{reload:?}");
        assert_eq!(x_after_a_step(&mut game)?, 102.0);
        Ok(())
    })
}

#[test]
fn what_the_host_registered_and_holds_stays_valid() -> Result<()> {
    with_builders(|builder| {
        let mut game =
            builder.load_game_from_memory([ROOM, (OBJECT, ""), (SCRIPT, "function bonus() { return 1; }")])?;
        game.engine().register("pace", || 7)?;
        game.step()?;
        let instance = game.instances("obj_a")?.remove(0);
        let bonus: Function = game.engine().function("bonus")?;
        let script = game.engine().compile("host.gml", "return bonus() + 0.5;")?;

        game.reload_from_memory([
            ROOM,
            (OBJECT, "#event create\nshield = 3;\n#event step\nx += pace();"),
            (SCRIPT, "#macro NEW 20\nfunction bonus() { return NEW; }"),
            ("objects/obj_b.gml", ""),
        ])?;
        game.step()?;
        assert_eq!((instance.get::<f64>("x")?, instance.get::<u32>("shield")?), (7.0, 3));
        assert_eq!((bonus.call::<u32>(())?, script.run::<f64>()?), (20, 20.5));
        assert_eq!(game.engine().eval::<u32>("NEW + instance_number(obj_b)")?, 20);
        Ok(())
    })
}

#[test]
fn code_that_the_host_compiled_survives_a_reload() -> Result<()> {
    let mut game = running_game(Engine::builder(), "")?;
    game.engine().run("#macro HOSTS 4\nfunction hosts() { return HOSTS; }")?;
    let failing = game.engine().compile("host.gml", "\nthrow \"from the host\";")?;
    game.reload_from_memory([ROOM, (OBJECT, "#event step\nx += 1;"), (SCRIPT, "function added() { return 5; }")])?;
    assert_eq!(game.engine().call::<u32>("hosts", ())?, 4);
    assert_eq!(game.engine().eval::<u32>("hosts() + added() + HOSTS")?, 13);
    let error = fails(failing.run::<()>(), ErrorKind::Thrown, "throw \"from the host\"");
    assert_eq!(error.location().map(|at| (at.file.as_str(), at.line)), Some(("host.gml", 2)));
    Ok(())
}

#[test]
fn a_reload_keeps_the_hosts_declarations_and_drops_the_games() -> Result<()> {
    let warnings = Log::default();
    let object = "#event step\nx += PACE * Level.Hard + bonus() + global.wind;";
    let builder = Engine::builder().on_warning(warnings.listener());
    let mut game = builder.load_game_from_memory([ROOM, (OBJECT, object), (SCRIPT, "#macro OLD 1")])?;
    game.engine().run("#macro PACE 10\nenum Level { Hard = 3 }\nfunction bonus() { return 2; }\nglobal.wind = 1;")?;
    assert_eq!(x_after_a_step(&mut game)?, 33.0);
    assert_eq!(game.engine().eval::<u32>("OLD")?, 1);
    for x in [66.0, 99.0] {
        game.reload_from_memory([ROOM, (OBJECT, object)])?;
        assert_eq!(x_after_a_step(&mut game)?, x);
    }
    assert_eq!(warnings.take(), [""; 0]);
    fails(game.engine().eval::<u32>("OLD"), ErrorKind::Runtime, "OLD");
    Ok(())
}

#[test]
fn a_mistake_leaves_the_game_as_it_was() -> Result<()> {
    with_builders(|builder| {
        let mut game = running_game(builder, "#event step\nx += 1;")?;
        let broken = game.reload_from_memory([ROOM, (OBJECT, "#event step\nx += 10;\nx = );")]);
        assert_eq!(fails(broken, ErrorKind::Compile, "x = );").location().map(|at| at.line), Some(3));
        let faster = (OBJECT, "#event step\nx += 10;");
        fails(game.reload_from_memory([(ROOM.0, "sise = 3"), faster]), ErrorKind::Load, "rm_a.toml");
        assert_eq!(x_after_a_step(&mut game)?, 2.0);
        game.reload_from_memory([ROOM, faster])?;
        assert_eq!(x_after_a_step(&mut game)?, 12.0);
        Ok(())
    })
}

#[test]
fn a_reload_mends_a_game_that_failed() -> Result<()> {
    for event in ["create", "step"] {
        let mut game =
            Engine::builder().load_game_from_memory([ROOM, (OBJECT, &*format!("#event {event}\nthrow 1;"))])?;
        fails(game.step(), ErrorKind::Thrown, "throw 1");
        game.reload_from_memory([ROOM, (OBJECT, &*format!("#event {event}\nx = 5;"))])?;
        assert_eq!(x_after_a_step(&mut game)?, 5.0);
    }
    Ok(())
}

#[test]
fn a_reload_reports_errors_warnings_and_what_needs_a_restart() -> Result<()> {
    let warnings = Log::default();
    let mut game = running_game(Engine::builder().on_warning(warnings.listener()), "")?;
    let object = "#event create\nshield = [][3];\n#event step\nx += 1;\n#event alarm_0\nnot_a_function();";
    let reload = game.reload_from_memory([ROOM, (OBJECT, object), ("game.toml", "title = \"Another\"")])?;
    let errors: Vec<_> = reload.errors.iter().map(|error| (error.kind(), error.location().map(|at| at.line))).collect();
    assert_eq!(errors, [(ErrorKind::Runtime, Some(2))]);
    assert_eq!(reload.needs_restart, ["the game's options"]);
    assert!(warnings.take().concat().contains("not_a_function"));
    assert_eq!(x_after_a_step(&mut game)?, 1.0);
    Ok(())
}

#[test]
fn reloaded_code_is_confined_too() -> Result<()> {
    let mut game = running_game(Engine::builder(), "")?;
    game.reload_from_memory([
        ROOM,
        (OBJECT, "#event step\nx = string_length(environment_get_variable(\"PATH\")) + 1;"),
    ])?;
    assert_eq!(x_after_a_step(&mut game)?, 1.0);
    Ok(())
}

#[test]
fn only_a_running_game_reloads() -> Result<()> {
    let files = [ROOM, (OBJECT, "")];
    let mut game = Engine::builder().load_game_from_memory(files)?;
    fails(game.reload_from_memory(files), ErrorKind::Usage, "has not started");
    game.start()?;
    fails(game.reload(), ErrorKind::Usage, "reload_from_memory");
    game.end()?;
    fails(game.reload_from_memory(files), ErrorKind::Usage, "has ended");
    Ok(())
}
