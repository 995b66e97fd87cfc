//! No built-in that takes a path can leave the folder that a game is granted.

use std::fs;
use std::path::Path;

use libtest_mimic::{Failed, Trial};

const SECRET: &str = "[a]\nb=secret";

/// Tries to read, list, change and remove `path`, and gives all that it learnt.
const ATTEMPTS: &str = r#"
function pry(path) {
    var buffer = buffer_create(64, buffer_grow, 1), map = ds_map_create(), zip = zip_create(), learnt = [];
    buffer_save(buffer, "own");
    var attempts = [
        function(path) { return file_exists(path) || directory_exists(filename_dir(path)) ? "secret" : ""; },
        function(path) { return file_find_first(filename_path(path) + "*", fa_directory); },
        function(path) { return file_text_read_string(file_text_open_read(path)) + "secret"; },
        function(path) { return buffer_read(buffer_load(path), buffer_text); },
        function(path) { return file_bin_read_byte(file_bin_open(path, 0)) > 0 ? "secret" : ""; },
        function(path) { return load_csv(path)[# 0, 1]; },
        function(path) { ini_open(path); var read = ini_read_string("a", "b", ""); ini_write_real("a", "b", 1); ini_close(); return read; },
        function(path) { return file_copy(path, "copy") || file_rename(path, "moved") ? "secret" : ""; },
        function(path) { file_text_close(file_text_open_write(path + "_new")); file_text_close(file_text_open_append(path)); },
        function(path) { file_copy("own", path + "_copy"); file_rename("own", path + "_moved"); },
        function(path) { directory_create(path + "_folder"); file_delete(path); directory_destroy(filename_dir(path)); },
    ];
    for (var i = 0; i < array_length(attempts); i++) {
        try { array_push(learnt, attempts[i](path)); } catch (error) {}
    }
    buffer_save(buffer, path);
    ds_map_secure_save(map, path);
    zip_add_file(zip, "inside", "own");
    zip_save(zip, "own.zip");
    zip_save(zip, path);
    zip_unzip("own.zip", filename_dir(path));
    return string(learnt);
}
"#;

pub fn trials() -> Vec<Trial> {
    vec![Trial::test("confinement/no_way_out", no_way_out)]
}

fn no_way_out() -> Result<(), Failed> {
    let scratch = tempfile::tempdir()?;
    // The name of the folder beside it starts with that of the granted one.
    let (granted, beside) = (scratch.path().join("saves"), scratch.path().join("saves_of_another"));
    crate::command::write_files(scratch.path(), [("saves/inner/a", ""), ("saves_of_another/secret", SECRET)])?;
    let mut paths = vec![
        "../saves_of_another/secret".to_owned(),
        "inner/../../saves_of_another/secret".to_owned(),
        "..\\saves_of_another\\secret".to_owned(),
        "/game/../saves_of_another/secret".to_owned(),
        format!("{}/secret", beside.display()),
        format!("{}/../saves_of_another/secret", granted.display()),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&beside, granted.join("link"))?;
        paths.extend(["link/secret", "LINK/secret", "inner/../link/secret"].map(String::from));
    }

    let builder = gimlet::Engine::builder().grant_folder(&granted).on_warning(|_| {});
    let mut game =
        builder.load_game_from_memory([("scripts/attempts.gml", ATTEMPTS), ("rooms/rm_a.toml", "size = [9, 9]")])?;
    game.start()?;
    for path in paths {
        let learnt: String = game.engine().call("pry", (path.as_str(),))?;
        assert!(!learnt.contains("secret"), "{path}: {learnt}");
        assert_eq!(names(scratch.path())?, ["saves", "saves_of_another"], "{path}");
        assert_eq!(names(&beside)?, ["secret"], "{path}");
        assert_eq!(fs::read_to_string(beside.join("secret"))?, SECRET, "{path}");
    }
    // The same attempts do find a file inside.
    fs::write(granted.join("inner/secret"), SECRET)?;
    assert!(game.engine().call::<String>("pry", ("inner/secret",))?.matches("secret").count() >= 7);
    Ok(())
}

fn names(folder: &Path) -> std::io::Result<Vec<String>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = entries.collect::<std::io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}
