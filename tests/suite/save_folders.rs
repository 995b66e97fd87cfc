//! Which saves a game finds when no `--save-dir` is given.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use libtest_mimic::{Failed, Trial};
use tempfile::TempDir;

use crate::command::{self, expect_pieces, expect_text};
use crate::repository;

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("save_folders/titles_keep_games_apart", titles_keep_games_apart),
        Trial::test("save_folders/new_games_keep_their_saves", new_games_keep_their_saves),
        Trial::test("save_folders/packing_gives_a_lasting_id", packing_gives_a_lasting_id),
        Trial::test("save_folders/first_release_saves_are_found", first_release_saves_are_found),
        Trial::test("save_folders/asset_order_keeps_saved_room_numbers", asset_order_keeps_saved_room_numbers),
        Trial::test("save_folders/a_project_keeps_its_saves_when_imported", a_project_keeps_its_saves_when_imported),
        Trial::test("save_folders/released_layout_is_found", released_layout_is_found),
    ]
}

/// Prints how many times the game has been played.
const COUNTER: &str = r#"ini_open("save.ini"); var plays = ini_read_real("game", "plays", 0) + 1;
    ini_write_real("game", "plays", plays); ini_close(); show_debug_message(plays);"#;
const ROOM: &str = "size = [8, 8]";
const ONE_FRAME: &str = "--headless --frames 1";

/// A folder for games, with a data folder of its own.
struct User(TempDir);

impl User {
    fn new() -> Result<Self, Failed> {
        Ok(Self(tempfile::tempdir()?))
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, folder: &str, files: &[(&str, &str)]) -> Result<(), Failed> {
        Ok(command::write_files(&self.path(folder), files.iter().copied())?)
    }

    fn make_game(&self, folder: &str, settings: &str) -> Result<(), Failed> {
        self.write(folder, &[("game.toml", settings), ("rooms/rm_a.toml", ROOM), ("scripts/count.gml", COUNTER)])
    }

    /// Runs a command line that must succeed, and gives its standard output and error.
    fn run(&self, line: &str) -> Result<(String, String), Failed> {
        let (program, arguments) = line.split_once(' ').ok_or("no arguments")?;
        let mut command =
            if program == "gimlet" { command::gimlet(self.0.path()) } else { Command::new(self.path(program)) };
        let output = command.args(arguments.split(' ')).env("XDG_DATA_HOME", self.path("user_data")).output()?;
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if output.status.success() { Ok((stdout, stderr)) } else { Err(format!("{line}\n{stderr}").into()) }
    }

    /// `game` is a folder, or a packed game.
    fn expect(&self, game: &str, said: &str) -> Result<(), Failed> {
        let runner = if self.path(game).is_dir() { "gimlet run " } else { "" };
        expect_text(game, self.run(&format!("{runner}{game} {ONE_FRAME}"))?.0.trim_end(), said)
    }
}

fn titles_keep_games_apart() -> Result<(), Failed> {
    let user = User::new()?;
    let settings = ["", "title = '月'", "title = '星'", "title = '../a'", "title = '../A'"];
    for plays in ["1", "2"] {
        for (index, settings) in settings.iter().enumerate() {
            user.make_game(&format!("{index}/game"), settings)?;
            user.expect(&format!("{index}/game"), plays)?;
        }
    }
    fs::rename(user.path("1/game"), user.path("moon"))?;
    user.expect("moon", "3")
}

fn new_games_keep_their_saves() -> Result<(), Failed> {
    let user = User::new()?;
    for game in ["one/game", "two/game"] {
        user.run(&format!("gimlet new {game}"))?;
        user.write(game, &[("scripts/count.gml", COUNTER)])?;
        user.expect(game, "1")?;
    }
    fs::rename(user.path("one/game"), user.path("renamed"))?;
    user.expect("renamed", "2")?;
    let titled = fs::read_to_string(user.path("renamed/game.toml"))?.replace("# title", "title");
    command::lay_out(&user.path("renamed"), [("game.toml", titled)], &user.path("titled"))?;
    user.expect("titled", "3")?;
    user.expect("titled", "4")?;
    user.expect("renamed", "3")
}

fn packing_gives_a_lasting_id() -> Result<(), Failed> {
    let user = User::new()?;
    let settings = "\u{feff}# Mine\r\n[tags]\r\nrm_a = ['first']\r\n";
    user.make_game("game", settings)?;
    user.expect("game", "1")?;
    expect_pieces(&user.run("gimlet pack game -o play")?.1, &["Gave the game an id"])?;
    let with_id = fs::read_to_string(user.path("game/game.toml"))?;
    expect_pieces(&with_id, &["\r\nid = ", settings.trim_start_matches('\u{feff}')])?;
    fs::rename(user.path("game"), user.path("renamed"))?;
    user.run("gimlet pack renamed -o play")?;
    expect_text("game.toml", &fs::read_to_string(user.path("renamed/game.toml"))?, &with_id)?;
    user.expect("play", "2")?;
    user.expect("renamed", "3")?;

    // A build from a fresh checkout does not have the id that the last build wrote.
    for (checkout, plays) in [("first", "1"), ("second", "2")] {
        user.make_game(checkout, "title = 'Nightly'")?;
        user.run(&format!("gimlet pack {checkout} -o play"))?;
        user.expect("play", plays)?;
    }
    Ok(())
}

fn first_release_saves_are_found() -> Result<(), Failed> {
    let (user, save) = (User::new()?, "[game]\nplays=\"40\"\n");
    user.write("user_data/gimlet/game", &[("save.ini", save), ("slots/one.txt", "kept")])?;
    for (game, settings) in [("c", "id = 'c'\nformer_name = 'game'"), ("a/game", ""), ("b/game", "title = 'B'")] {
        user.make_game(game, settings)?;
        user.expect(game, "41")?;
        user.expect(game, "42")?;
    }
    user.write("c", &[("scripts/count.gml", "show_debug_message(file_exists(\"slots/one.txt\"));")])?;
    user.expect("c", "1")?;
    user.make_game("d", "former_name = '../gimlet/game'")?;
    user.expect("d", "1")?;
    expect_text("the original", &fs::read_to_string(user.path("user_data/gimlet/game/save.ini"))?, save)
}

fn asset_order_keeps_saved_room_numbers() -> Result<(), Failed> {
    let user = User::new()?;
    user.write("user_data/gimlet/game", &[("save.ini", "[game]\nroom=\"0\"\n")])?;
    let settings = "rooms = ['rm_title', 'rm_cave']\n";
    let load = r#"ini_open("save.ini"); show_debug_message(room_get_name(ini_read_real("game", "room", -1)));"#;
    let rooms = [("rooms/rm_title.toml", ROOM), ("rooms/rm_cave.toml", ROOM)];
    user.write("game", &[rooms[0], rooms[1], ("game.toml", settings), ("rooms/rm_title.gml", load)])?;
    let upgrade = r#"asset_order = ["rm_cave", "rm_title"]"#;
    expect_pieces(&user.run(&format!("gimlet run game {ONE_FRAME}"))?.1, &[upgrade])?;
    user.write("game", &[("game.toml", &format!("{settings}{upgrade}"))])?;
    user.expect("game", "rm_cave")
}

fn a_project_keeps_its_saves_when_imported() -> Result<(), Failed> {
    let user = User::new()?;
    let manifest = r#"{"resources": [{"id": {"name": "rm_a", "path": "rooms/rm_a.yy"}},
        {"id": {"name": "count", "path": "scripts/count.yy"}}]}"#;
    let files = [("rooms/rm_a.yy", "{}"), ("scripts/count.yy", "{}"), ("scripts/count.gml", COUNTER)];
    user.write("project", &files)?;
    user.write("project", &[("Quest.yyp", manifest)])?;
    user.write("user_data/gimlet/Quest", &[("save.ini", "[game]\nplays=\"40\"\n")])?;
    user.expect("project", "41")?;
    user.run("gimlet import project folder")?;
    user.expect("folder", "42")
}

fn released_layout_is_found() -> Result<(), Failed> {
    let (user, sample) = (User::new()?, repository().join("tests/games/released/v0_2/game_folder"));
    command::lay_out(&sample, [("", ""); 0], user.0.path())?;
    user.expect(".", "0 1 2 3 12\nrm_cave")
}
