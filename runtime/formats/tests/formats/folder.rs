//! The plain folder.

use gimlet_project::{Element, Event, Files, Tilemap, decode_text};

use crate::{load, problems};

const ROOM: (&str, &str) = ("rooms/rm_a.toml", "size = [8, 8]");

#[test]
fn every_problem_is_reported_at_its_place() {
    let loaded = load(&[
        ("objects/obj_a.gml", "#event properties\nsprite_index = spr_bxo;\nsolld = true\n#event stpe\n"),
        ("sprites/spr_box.toml", "size = [4, 4]\norign = [1, 1]"),
        ("rooms/rm_a.toml", "[[layer]]\nlegend = { a = 'obj_a' }\nmap = '''\na.\n.b\n'''"),
    ]);
    let expected = [
        "sprites/spr_box.toml:2:1: unknown key `orign` (did you mean `origin`?)",
        "objects/obj_a.gml:2:16: there is no sprite called `spr_bxo` (did you mean `spr_box`?)",
        "objects/obj_a.gml:4:8: unknown event `stpe` (did you mean `step`?)",
        "objects/obj_a.gml:3:1: `solld` is not a property of an object (did you mean `solid`?)",
        "rooms/rm_a.toml:5:2: \"b\" is not in this layer's legend (add it to `legend`, or write `.` for an empty cell)",
    ];
    assert_eq!(problems(&loaded), expected);
}

#[test]
fn two_assets_cannot_share_a_name() {
    let loaded = load(&[ROOM, ("objects/a/thing.gml", ""), ("scripts/thing.gml", "")]);
    assert!(problems(&loaded)[0].contains("`scripts/thing.gml` and `objects/a/thing.gml`"));
}

#[test]
fn definitions_end_at_a_semicolon_or_the_next_definition() {
    let code =
        "#event properties\na:string = \"x;y\" // c;\nb:expression = {\n c: 1 }; d:real<0, 9> = 2\n#event KeyPress: w";
    let loaded = load(&[ROOM, ("objects/obj_a.gml", code)]);
    let object = loaded.project.objects.first().unwrap();
    let values: Vec<_> = object.variables.iter().map(|variable| loaded.project.sources.slice(variable.value)).collect();
    assert_eq!(values, ["\"x;y\"", "{\n c: 1 }", "2"]);
    assert!(object.events.contains_key(&Event::KeyPress(b'W')));
}

#[test]
fn maps_place_instances_and_tiles_and_size_the_room() {
    let room =
        "[[layer]]\nlegend = { a = 'obj_a' }\nmap = '.a'\n[[layer]]\ntileset = 'ts_a'\ntiles = '''\n1 .\n. 1mf\n1'''";
    let loaded = load(&[
        ("rooms/rm_a.toml", room),
        ("objects/obj_a.gml", "#event properties\nsprite_index = spr_a;"),
        ("sprites/spr_a.toml", "size = [16, 16]\norigin = 'bottom_center'"),
        ("tilesets/ts_a.toml", "tile_size = [8, 8]\ncolors = ['#fff']"),
    ]);
    let room = loaded.project.rooms.first().unwrap();
    assert_eq!((room.size, room.instances[0].placement.position), ([32, 24], [24.0, 16.0]));
    let [Element::Tilemap(tiles)] = &room.layers[1].elements[..] else { panic!("{:?}", problems(&loaded)) };
    assert_eq!(tiles.cells, [1, 0, 0, 1 | Tilemap::MIRROR | Tilemap::FLIP, 1, 0]);
}

#[test]
fn text_is_decoded_however_it_was_saved() {
    for bytes in [&b"a\xc3\xb1"[..], b"\xef\xbb\xbfa\xc3\xb1", b"a\xf1", b"\xff\xfea\0\xf1\0", b"\0a\0\xf1"] {
        assert_eq!(decode_text(bytes), "añ");
    }
}

#[test]
fn paths_ignore_case_and_stay_inside_the_game() {
    let outer = tempfile::tempdir().unwrap();
    let game = outer.path().join("game");
    std::fs::create_dir_all(game.join("Data")).unwrap();
    std::fs::write(game.join("Data/Level.txt"), "").unwrap();
    std::fs::write(outer.path().join("outside.txt"), "").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(outer.path(), game.join("link")).unwrap();
    let files = Files::on_disk(&game).unwrap();
    assert_eq!(files.find("data\\LEVEL.txt").unwrap().path(), "Data/Level.txt");
    assert!(files.find("../outside.txt").is_none() && files.find("link/outside.txt").is_none());
}

/// The rooms by number, and in the order of play.
fn room_orders(settings: &str) -> [String; 2] {
    let rooms = ["rooms/end.toml", "rooms/l1.toml", "rooms/l10.toml", "rooms/l2.toml"].map(|path| (path, ROOM.1));
    let loaded = load(&[&rooms[..], &[("game.toml", settings)]].concat());
    assert_eq!(problems(&loaded), [""; 0]);
    let project = loaded.project;
    let numbered: Vec<_> = project.rooms.iter().map(|room| &*room.name).collect();
    let played: Vec<_> = project.room_order.iter().map(|&room| &*project.rooms[room].name).collect();
    [numbered.join(" "), played.join(" ")]
}

#[test]
fn rooms_are_numbered_in_the_order_of_play() {
    assert_eq!(room_orders(""), ["end l1 l2 l10"; 2]);
    assert_eq!(room_orders("rooms = ['l1', 'end']"), ["l1 end l2 l10", "l1 end"]);
    assert_eq!(room_orders("rooms = ['l1', 'end']\nasset_order = ['l10', 'end']"), ["l10 end l1 l2", "l1 end"]);
    assert_eq!(room_orders("asset_order = ['end', 'l1', 'l10', 'l2']"), ["end l1 l10 l2"; 2]);
}

#[test]
fn pasted_spaces_in_toml_are_spaces_except_in_strings() {
    let settings = "\u{a0}title\u{2009}=\u{a0}\"Old\u{a0}Town # 1\"\u{200b} # it's\u{a0}here\nrooms = [\u{a0}'rm_b',\u{3000}'rm_a']";
    let loaded = load(&[ROOM, ("rooms/rm_b.toml", "size\u{a0}= [8,\u{a0}0]"), ("game.toml", settings)]);
    assert_eq!(problems(&loaded), ["rooms/rm_b.toml:1:12: expected a whole number from 1 to 16777216"]);
    assert_eq!(loaded.project.options.title, "Old\u{a0}Town # 1");
    assert_eq!(loaded.project.rooms.first().unwrap().name, "rm_b");
}

#[test]
fn settings_that_cannot_be_read_say_why() {
    for (settings, cause) in [("title = “Town”", "curly quotes"), ("format = 3", "newer Gimlet"), ("id = ''", "empty")]
    {
        let problems = problems(&load(&[ROOM, ("game.toml", settings)]));
        assert!(problems[0].contains(cause), "{problems:?}");
    }
}
