//! Giving a game folder its id.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;

use gimlet_diagnostics::Diagnostic;
use gimlet_formats::{SETTINGS_FILE, settings_with_id};
use gimlet_project::Project;

use crate::cli::output::replace_file;
use crate::cli::terminal;

pub fn random_id() -> String {
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// What stands in for the id of a game that has none, unless it has no title either.
pub fn title_as_id(project: &Project) -> Option<&str> {
    project.identity.title.as_deref().filter(|title| !title.trim().is_empty())
}

/// Writes an id into the `game.toml` of a game that has none, making the file if need be.
///
/// A title makes a better id than a random one: packing a fresh checkout that lacks the id then gives the same one again.
pub fn add_id(folder: &Path, project: &Project) -> io::Result<()> {
    let id = title_as_id(project).map_or_else(random_id, str::to_owned);
    let former_name = Some(project.name.as_str()).filter(|_| project.identity.former_name.is_none());
    match project.parts.iter().find(|part| part.path().eq_ignore_ascii_case(SETTINGS_FILE)) {
        Some(file) => {
            let settings = settings_with_id(&file.read_text().map_err(io::Error::other)?, &id, former_name);
            replace_file(&folder.join(file.path()), |new| new.write_all(settings.as_bytes())).map(drop)
        }
        None => {
            let settings = settings_with_id("", &id, former_name);
            fs::File::create_new(folder.join(SETTINGS_FILE))?.write_all(settings.as_bytes())
        }
    }
}

/// Tells the author of a game that may have saves from Gimlet 0.1 how to keep the room numbers in them right.
pub fn warn_of_renumbered_rooms(project: &Project) {
    let Some(rooms) = &project.identity.former_room_order else { return };
    let warning = Diagnostic::warning("this game's rooms have other numbers than they had in Gimlet 0.1").help(format!(
        "if its saves hold room numbers, add `asset_order = {rooms:?}` to {SETTINGS_FILE}, or add those names to the end \
         of the list that it has"
    ));
    terminal::report(&warning, &project.sources);
}
