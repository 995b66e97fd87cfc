//! Which files of a folder on disk belong to the game.

use std::fs;

use gimlet_formats::{LoadOptions, Loaded};
use tempfile::TempDir;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join("game").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn load(folder: &TempDir) -> Loaded {
    gimlet_formats::load(&folder.path().join("game"), &LoadOptions::default())
}

fn assert_parts(wanted: &[(&str, &str)], others: &[&str]) {
    let files: Vec<_> = wanted.iter().copied().chain(others.iter().map(|&path| (path, ""))).collect();
    let parts = load(&folder_with(&files)).project.parts;
    let paths: Vec<_> = parts.iter().map(|part| part.path()).collect();
    assert_eq!(paths, wanted.iter().map(|&(path, _)| path).collect::<Vec<_>>());
}

#[test]
fn a_folder_is_made_of_only_what_it_loads() {
    let wanted = [("datafiles/words.txt", ""), ("rooms/rm_a.toml", "size = [8, 8]"), ("sounds/snd_a.wav", "")];
    assert_parts(
        &wanted,
        &["rooms/plan.txt", "rooms/a/backups/a.ldtk", "sounds/bill.pdf", "sprites/a.xcf", "tests/a.gml"],
    );
}

#[test]
fn a_project_is_made_of_only_what_it_loads() {
    let manifest = r#"{"resources": [
        {"id": {"name": "rm_a", "path": "rooms/rm_a/rm_a.yy"}}, {"id": {"name": "todo", "path": "notes/todo/todo.yy"}}],
        "IncludedFiles": [{"name": "keys.txt", "filePath": "datafiles", "CopyToMask": 0}]}"#;
    let wanted = [("Game.yyp", manifest), ("datafiles/words.txt", ""), ("rooms/rm_a/rm_a.yy", "{}")];
    assert_parts(&wanted, &["datafiles/keys.txt", "notes/todo/todo.yy", "rooms/rm_a/old.gml", "rooms/rm_b/rm_b.yy"]);
}

#[cfg(unix)]
#[test]
fn links_that_are_not_followed_are_reported() {
    let folder = folder_with(&[("rooms/rm_a.toml", "size = [8, 8]"), ("../shared/a.gml", ""), ("lib/b.gml", "")]);
    let links = [
        ("game.toml", "../shared/a.gml"),
        ("objects", "../shared"),
        ("rooms/again", ".."),
        ("rooms/rm_b.toml", "nowhere"),
        // Of these, one stays inside, and the game never looks at the others.
        ("scripts", "lib"),
        ("rooms/.lock", "nowhere"),
        ("README", "../shared/a.gml"),
    ];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, folder.path().join("game").join(link)).unwrap();
    }
    let Loaded { project, diagnostics } = load(&folder);
    let messages: Vec<_> = diagnostics.iter().filter_map(|problem| problem.message.rsplit("/game/").next()).collect();
    let expected = [
        "game.toml` is left out, because it is a link that leads out of the game's folder",
        "objects` is left out, because it is a link that leads out of the game's folder",
        "rooms/again` is left out, because it is a link to a folder that holds it",
        "rooms/rm_b.toml` is left out, because it is a link to something that does not exist",
    ];
    assert_eq!(messages, expected);
    assert_eq!((project.scripts.len(), project.objects.len()), (1, 0));
}
