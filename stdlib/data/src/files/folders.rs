//! Whole files and folders: where they are, finding them, and moving them about.

use gimlet_system::{FileError, Files, FolderEntry, GAME_DIRECTORY, Problem, UNSAVED_SUFFIX};
use gimlet_vm::{Context, Result, builtin, constants, variable};
use wildmatch::WildMatch;

use super::names::split_name;
use super::{attempt, attempt_write};

/// The names that `file_find_next` has yet to give.
#[derive(Default)]
pub(super) struct Search(std::vec::IntoIter<String>);

const READ_ONLY: u32 = 1;
const HIDDEN: u32 = 2;
const DIRECTORY: u32 = 16;
const ARCHIVE: u32 = 32;

constants! {
    fa_none = 0,
    fa_readonly = READ_ONLY as i32,
    fa_hidden = HIDDEN as i32,
    fa_sysfile = 4,
    fa_volumeid = 8,
    fa_directory = DIRECTORY as i32,
    fa_archive = ARCHIVE as i32,
}

/// As on Windows, an ordinary file is marked for archiving. An unfinished save is hidden, so that a game does not list it
/// among its slots.
fn attributes_of(entry: &FolderEntry) -> u32 {
    let kind = if entry.is_folder { DIRECTORY } else { ARCHIVE };
    let is_hidden = entry.name.starts_with('.') || entry.name.ends_with(UNSAVED_SUFFIX);
    kind | if entry.is_read_only { READ_ONLY } else { 0 } | if is_hidden { HIDDEN } else { 0 }
}

/// Says whether something was removed. That it was not there is no cause for a warning.
fn remove(vm: &mut Context, path: &str, how: fn(&Files, &str) -> Result<(), FileError>) -> bool {
    let removed = attempt(vm, |files| match how(files, path) {
        Err(error) if matches!(error.problem, Problem::Missing) => Ok(false),
        result => result.map(|()| true),
    });
    removed == Some(true)
}

/// The start of a path to one of the game's files. It stands for the same as a relative path does.
#[variable(alias = "program_directory")]
fn working_directory() -> &'static str {
    GAME_DIRECTORY
}

/// The path of the save folder, ending in a slash.
#[variable]
fn game_save_id(files: &Files) -> String {
    files.save_directory().to_owned()
}

/// The path of a folder that is removed when the game ends.
#[variable]
fn temp_directory(files: &Files) -> String {
    files.temporary_directory()
}

/// The path of a folder for files that the game can make again.
#[variable]
fn cache_directory(files: &Files) -> String {
    format!("{}.cache/", files.save_directory())
}

/// Whether there is a saved or an included file at a path.
#[builtin]
fn file_exists(files: &Files, path: &str) -> bool {
    files.is_file(path)
}

/// Deletes a saved file, and says whether it did.
#[builtin]
fn file_delete(vm: &mut Context, path: &str) -> bool {
    remove(vm, path, Files::delete)
}

/// Gives a saved file another name, and says whether it could.
#[builtin]
fn file_rename(vm: &mut Context, path: &str, new_path: &str) -> Result<bool> {
    Ok(attempt_write(vm, |files| files.rename(path, new_path))?.is_some())
}

/// Copies a file to a name that no saved file has, and says whether it could.
#[builtin]
fn file_copy(vm: &mut Context, path: &str, new_path: &str) -> Result<bool> {
    Ok(attempt_write(vm, |files| files.copy(path, new_path))?.is_some())
}

/// Whether a file has all of some `fa_` attributes.
#[builtin]
fn file_attributes(files: &Files, path: &str, attributes: u32) -> bool {
    files.entry(path).is_some_and(|entry| attributes_of(&entry) & attributes == attributes)
}

/// The first name that fits a mask such as "levels/*.txt", or an empty string. Folders need `fa_directory`.
#[builtin]
fn file_find_first(files: &Files, search: &mut Search, mask: &str, attributes: u32) -> String {
    let (folder, pattern) = split_name(mask);
    // As on Windows, this also finds names that have no extension.
    let pattern = WildMatch::new_case_insensitive(if pattern == "*.*" { "*" } else { pattern });
    let unwanted = (DIRECTORY | HIDDEN) & !attributes;
    let mut entries = files.list(folder);
    entries.retain(|entry| attributes_of(entry) & unwanted == 0 && pattern.matches(&entry.name));
    search.0 = entries.into_iter().map(|entry| entry.name).collect::<Vec<_>>().into_iter();
    file_find_next(search)
}

/// The next name of the search that `file_find_first` began, or an empty string.
#[builtin]
fn file_find_next(search: &mut Search) -> String {
    search.0.next().unwrap_or_default()
}

/// Ends the search that `file_find_first` began.
#[builtin]
fn file_find_close(search: &mut Search) {
    *search = Search::default();
}

/// Whether there is a folder at a path.
#[builtin]
fn directory_exists(files: &Files, path: &str) -> bool {
    files.entry(path).is_some_and(|entry| entry.is_folder)
}

/// Makes a folder in the save folder, and any above it, and says whether it could.
#[builtin]
fn directory_create(vm: &mut Context, path: &str) -> Result<bool> {
    Ok(attempt_write(vm, |files| files.create_folder(path))?.is_some())
}

/// Deletes a folder in the save folder with all that it holds, and says whether it did.
#[builtin]
fn directory_destroy(vm: &mut Context, path: &str) -> bool {
    remove(vm, path, Files::delete_folder)
}
