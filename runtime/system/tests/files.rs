//! What a game cannot see of its own files: the disk around them.

use std::fs;
use std::path::PathBuf;

use gimlet_system::{Files, Problem, Saving};
use tempfile::TempDir;

/// Files whose save folder, which does not exist yet, is in a scratch folder.
fn granted() -> (TempDir, PathBuf, Files) {
    let scratch = TempDir::new().unwrap();
    let saves = scratch.path().join("saves");
    let mut files = Files::default();
    files.grant_save_folder(&saves);
    (scratch, saves, files)
}

#[test]
fn nothing_is_reachable_without_a_grant() {
    let files = Files::default();
    assert!(matches!(files.read("Cargo.toml").unwrap_err().problem, Problem::Missing));
    assert!(matches!(files.write("a", b"").unwrap_err().problem, Problem::NoSaveFolder));
}

#[test]
fn the_save_folder_is_made_by_the_first_write() {
    let (_scratch, saves, files) = granted();
    assert!(files.read("a").is_err() && files.delete("a").is_err() && files.rename("a", "b").is_err());
    assert!(files.list("").is_empty() && !saves.exists());
    files.write("a", b"1").unwrap();
    assert_eq!(fs::read_dir(saves).unwrap().count(), 1);
}

#[test]
fn the_old_file_stays_whole_until_a_draft_ends() {
    let (_scratch, saves, mut files) = granted();
    files.write("a", b"old").unwrap();
    let mut draft = files.draft("A", Saving::Replace).unwrap();
    draft.edit(|bytes| bytes.extend(b"new"));
    assert_eq!(fs::read(saves.join("a")).unwrap(), b"old");
    drop(files);
    drop(draft);
    assert_eq!(fs::read(saves.join("a")).unwrap(), b"new");
}

#[test]
fn a_forgotten_draft_does_not_undo_a_later_save() {
    let (_scratch, saves, mut files) = granted();
    let forgotten = files.draft("a", Saving::Replace).unwrap();
    files.write("a", b"later").unwrap();
    drop(forgotten);
    assert_eq!(fs::read(saves.join("a")).unwrap(), b"later");
}

#[test]
fn temporary_files_go_when_the_game_does() {
    let (_scratch, saves, files) = granted();
    files.write(&(files.temporary_directory() + "a"), b"").unwrap();
    drop(files);
    assert_eq!(fs::read_dir(saves).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn links_lead_nowhere() {
    let (scratch, saves, mut files) = granted();
    let outside = scratch.path().join("outside");
    fs::write(&outside, "kept").unwrap();
    files.create_folder("inner").unwrap();
    std::os::unix::fs::symlink(&outside, saves.join("file")).unwrap();
    std::os::unix::fs::symlink(scratch.path(), saves.join("inner/folder")).unwrap();
    for path in ["file", "FILE", "inner/folder/outside", "inner/folder/new", outside.to_str().unwrap()] {
        assert!(files.read(path).is_err() && files.write(path, b"").is_err() && files.delete(path).is_err(), "{path}");
        assert!(files.draft(path, Saving::Append).is_err(), "{path}");
    }
    files.delete_folder("inner").unwrap();
    assert_eq!(fs::read(outside).unwrap(), b"kept");
}
