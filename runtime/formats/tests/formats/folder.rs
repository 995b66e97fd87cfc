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
