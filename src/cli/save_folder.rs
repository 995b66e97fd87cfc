//! Where a game saves, unless `--save-dir` says: `gimlet/saves.v2/ID/TITLE` in the user's data folder.
//!
//! The title is in the path so that a game which was copied, id and all, and then retitled never writes over the
//! original's saves. A game that has no folder yet starts with a copy of its latest saves: from under another title,
//! from before it had an id, or from Gimlet 0.1. The folder that is copied is never changed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gimlet_diagnostics::Diagnostic;
use gimlet_project::Project;
use walkdir::WalkDir;

use crate::cli::arguments::RunOptions;
use crate::cli::identity;
use crate::cli::terminal::Failure;

/// Holds every game's saves, and names the version of this layout. Gimlet 0.1 saved beside it, under the game's name.
const LAYOUT: &str = "saves.v2";
/// How much of an id or a title is kept in the name of its folder.
const LONGEST_LABEL: usize = 40;

/// The game's save folder, with its earlier saves in it. There is none if the user has no data folder.
pub fn prepare(project: &Project, options: &RunOptions) -> Result<Option<PathBuf>, Failure> {
    if options.save_dir.is_some() {
        return Ok(options.save_dir.clone());
    }
    let Some(root) = dirs::data_dir().map(|data| data.join("gimlet")) else { return Ok(None) };
    let id = project.identity.id.as_deref().or(identity::title_as_id(project)).unwrap_or(&project.name);
    let folder = folder_for(&root, id, project);
    if folder.exists() {
        return Ok(Some(folder));
    }
    let recent = under_latest_title(&folder).or_else(|| before_id(&root, project));
    if let Some(earlier) = recent.clone().or_else(|| from_first_release(&root, project)) {
        // Playing on without them would make an empty folder, and the earlier saves would never be looked for again.
        copy_folder(&earlier, &folder).map_err(|error| {
            let problem = format!("cannot copy the saves in {} to {}: {error}", earlier.display(), folder.display());
            Failure::Game
                .because(&Diagnostic::error(problem).help("they are unchanged, and the next start tries again"))
        })?;
        if recent.is_none() && options.game.packed.is_none() {
            identity::warn_of_renumbered_rooms(project);
        }
    }
    Ok(Some(folder))
}

fn folder_for(root: &Path, id: &str, project: &Project) -> PathBuf {
    let title = identity::title_as_id(project).map_or_else(|| "untitled".to_owned(), folder_name);
    root.join(LAYOUT).join(folder_name(id)).join(title)
}

/// A name that any file system takes. The checksum tells apart texts that differ only in what the label leaves out.
fn folder_name(text: &str) -> String {
    let words: Vec<_> =
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let label = if words.is_empty() { "game".to_owned() } else { words.join("-").to_ascii_lowercase() };
    format!("{label:.LONGEST_LABEL$}-{:08x}", crc32fast::hash(text.as_bytes()))
}

/// The folder with the same id that was written to last.
fn under_latest_title(folder: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(folder.parent()?).ok()?.flatten();
    // A hidden one is a copy that was cut short.
    let titles = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    titles.map(|entry| entry.path()).filter(|path| path.is_dir()).max_by_key(|path| last_written(path))
}

fn last_written(folder: &Path) -> Option<SystemTime> {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.filter_map(|file| file.metadata().ok()?.modified().ok()).max()
}

fn before_id(root: &Path, project: &Project) -> Option<PathBuf> {
    let ids = identity::title_as_id(project).map_or_else(|| names(project).collect(), |title| vec![title]);
    ids.into_iter().map(|id| folder_for(root, id, project)).find(|folder| folder.is_dir())
}

fn from_first_release(root: &Path, project: &Project) -> Option<PathBuf> {
    // A name from `game.toml` is any text, so it must not be taken as a path.
    let is_plain = |name: &&str| Path::new(name).file_name().is_some_and(|plain| plain == *name) && *name != LAYOUT;
    names(project).filter(is_plain).map(|name| root.join(name)).find(|folder| folder.is_dir())
}

fn names(project: &Project) -> impl Iterator<Item = &str> {
    project.identity.former_name.as_deref().into_iter().chain([project.name.as_str()])
}

/// Makes `to` appear whole or not at all. Links are left out, since a game can neither make nor read one.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    let parent = to.parent().unwrap_or(to);
    fs::create_dir_all(parent)?;
    let scratch = tempfile::tempdir_in(parent)?;
    let copy = scratch.path().join("copy");
    fs::create_dir(&copy)?;
    for entry in WalkDir::new(from).min_depth(1) {
        let entry = entry?;
        let target = copy.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(target)?;
        } else if entry.file_type().is_file() {
            let mut file = File::create_new(target)?;
            io::copy(&mut File::open(entry.path())?, &mut file)?;
            file.sync_all()?;
        }
    }
    // Another copy of the game may have started at the same moment, and finished first.
    fs::rename(copy, to).or_else(|error| if to.is_dir() { Ok(()) } else { Err(error) })
}
