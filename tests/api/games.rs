//! Games that the host steps.

use gimlet::{Builder, Engine, ErrorKind, Game, Result, Status, Struct};

use crate::{Log, fails, with_builders};

const ROOM: &str =
    "size = [64, 64]\n[[layer]]\nname = \"Instances\"\ninstance = [{ object = \"obj_a\", x = 1, y = 2 }]";

fn game_of(builder: Builder, object: &str) -> Result<Game> {
    builder.load_game_from_memory([
        ("objects/obj_a.gml", object),
        ("scripts/help.gml", "#macro BONUS 5\nfunction bonus() { return BONUS; }"),
        ("rooms/rm_a.toml", ROOM),
        ("rooms/rm_b.toml", "size = [32, 32]"),
    ])
}

#[test]
fn a_game_loads_from_a_folder_or_a_project() -> Result<()> {
    for path in ["games/platformer", "tests/live/yyp/game.yyp"] {
        let mut game =
            Engine::builder().on_print(|_| {}).load_game(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")))?;
        (0..5).try_for_each(|_| game.step().map(|status| assert_eq!(status, Status::Running)))?;
        assert!(game.engine().eval::<u32>("instance_number(all)")? > 0);
    }
    fails(Game::load("no/such/folder"), ErrorKind::Load, "no/such/folder");
    Ok(())
}

#[test]
fn the_host_gives_input() -> Result<()> {
    with_builders(|builder| {
        let log = Log::default();
        let step = "#event step\nshow_debug_message([keyboard_check(vk_space), keyboard_check_pressed(ord(\"A\")), \
            mouse_check_button(mb_left), mouse_x, mouse_wheel_up(), gamepad_axis_value(1, gp_axislh), keyboard_string]);";
        let mut game = game_of(builder.on_print(log.listener()), step)?;
        ["vk_space", "a", "mb_left"].into_iter().try_for_each(|name| game.press(name))?;
        game.move_mouse(7.0, 8.0)?;
        game.turn_wheel(1)?;
        game.set_gamepad(1, "gp_axislh", -1.0)?;
        game.type_text("hi")?;
        game.step()?;
        game.release("space")?;
        game.step()?;
        assert_eq!(log.take(), ["[ 1,1,1,7,1,-1,\"hi\" ]", "[ 0,0,1,7,0,-1,\"hi\" ]"]);
        fails(game.press("spcae"), ErrorKind::Usage, "no key or button");
        fails(game.move_mouse(f64::NAN, 0.0), ErrorKind::Usage, "NaN");
        fails(game.set_gamepad(99, "gp_face1", 1.0), ErrorKind::Usage, "slot");
        Ok(())
    })
}

#[test]
fn the_host_and_the_game_reach_each_other() -> Result<()> {
    with_builders(|builder| {
        let mut game = game_of(builder, "#event create\nhp = global.start_hp;\n#event step\nnudge(id, bonus());")?;
        game.engine().set_global("start_hp", 3)?;
        game.engine().run("function early() { return 1; }")?;
        game.engine()
            .register("nudge", |instance: Struct, by: f64| instance.set("x", instance.get::<f64>("x")? + by))?;
        game.start()?;
        let instance = game.instances("obj_a")?.remove(0);
        instance.set("vspeed", 10)?;
        game.step()?;
        assert_eq!(["x", "y", "hp"].map(|name| instance.get::<u8>(name).unwrap()), [6, 12, 3]);
        assert_eq!(game.engine().eval::<u8>("obj_a.hp + BONUS + bonus() + early()")?, 14);
        assert_eq!(game.frame_length()?.as_millis(), 16);
        fails(game.instances("rm_a"), ErrorKind::Usage, "no object");

        game.engine().run("room_goto(rm_b)")?;
        game.step()?;
        assert!(game.instances("obj_a")?.is_empty());
        assert_eq!(instance.get::<u8>("hp")?, 3);
        Ok(())
    })
}

#[test]
fn a_game_ends_once() -> Result<()> {
    with_builders(|builder| {
        let log = Log::default();
        let object =
            "#event step\nif (keyboard_check(vk_escape)) game_end(3);\n#event game_end\nshow_debug_message(\"bye\");";
        let mut game = game_of(builder.on_print(log.listener()), object)?;
        fails(game.end(), ErrorKind::Usage, "not started");
        game.press("escape")?;
        assert_eq!([game.step()?, game.step()?, game.end()?], [Status::Ended(3); 3]);
        assert_eq!(log.take(), ["bye"]);
        Ok(())
    })
}

#[test]
fn a_game_goes_on_after_an_error() -> Result<()> {
    with_builders(|builder| {
        let mut game =
            game_of(builder, "#event create\nframes = global.first;\n#event draw\nif (++frames == 2) frames.a = 1;")?;
        fails(game.step(), ErrorKind::Runtime, "objects/obj_a.gml:2:");
        game.engine().set_global("first", 0)?;
        game.step()?;
        fails(game.step(), ErrorKind::Runtime, "draw event of obj_a");
        game.step()?;
        assert_eq!(game.engine().eval::<Vec<u8>>("[obj_a.frames, instance_number(obj_a)]")?, [3, 1]);
        assert_eq!(game.end()?, Status::Ended(0));
        Ok(())
    })
}

#[test]
fn problems_have_their_places() -> Result<()> {
    fails(game_of(Engine::builder(), "#event stpe"), ErrorKind::Load, "objects/obj_a.gml:1:");
    fails(game_of(Engine::builder(), "#event step\nx = ;")?.step(), ErrorKind::Compile, "objects/obj_a.gml:2:");
    fails(game_of(Engine::builder().first_room("rm_c"), ""), ErrorKind::Load, "no room called `rm_c`");
    let mut game = game_of(Engine::builder().first_room("rm_b"), "")?;
    game.start()?;
    assert_eq!(game.engine().eval::<u8>("room_width")?, 32);
    Ok(())
}

#[test]
#[cfg(feature = "net")]
fn a_game_has_a_network_only_if_its_host_allows_one() -> Result<()> {
    let address = |builder: Builder| {
        let mut game = game_of(builder.on_warning(|_| {}), "")?;
        game.step()?;
        game.engine().eval::<String>("network_resolve(\"localhost\")")
    };
    let only = |host| Engine::builder().allow_hosts([host]);
    assert_eq!(address(Engine::builder())?, "");
    assert_eq!(address(only("127.0.0.2").unwrap())?, "");
    assert_eq!(address(only("127.0.0.1").unwrap())?, "127.0.0.1");
    assert_eq!(address(Engine::builder().allow_network())?, "127.0.0.1");
    assert!(only("127.0.0.1:80").is_err());
    Ok(())
}
