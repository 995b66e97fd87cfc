//! The one folder on disk that a game may change.

use std::cell::Cell;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{FolderEntry, GamePath, Problem};

pub(super) const TEMPORARY: &str = ".temporary";
/// Reading a larger file could exhaust memory.
const LARGEST_FILE: u64 = 1 << 30;

#[derive(Default)]
pub(super) struct SaveFolder {
    /// The folder, and its path as the game is told it.
    root: Option<(PathBuf, String)>,
    has_temporary_files: Cell<bool>,
}

impl SaveFolder {
    pub(super) fn new(folder: &Path) -> Self {
        let root = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let prefix = root.to_string_lossy().replace('\\', "/").trim_end_matches('/').to_owned() + "/";
        Self { root: Some((root, prefix)), has_temporary_files: Cell::new(false) }
    }

    pub(super) fn prefix(&self) -> Option<&str> {
        self.root.as_ref().map(|(_, prefix)| prefix.as_str())
    }

    pub(super) fn read(&self, path: &GamePath) -> Result<Vec<u8>, Problem> {
        let file = self.existing(path)?;
        match fs::metadata(&file)? {
            found if found.is_dir() => Err(Problem::IsFolder),
            found if found.len() > LARGEST_FILE => Err(Problem::System(io::ErrorKind::FileTooLarge.into())),
            _ => Ok(fs::read(file)?),
        }
    }

    pub(super) fn entry(&self, path: &GamePath) -> Option<FolderEntry> {
        describe(path.name().to_owned(), &fs::metadata(self.existing(path).ok()?).ok()?)
    }

    pub(super) fn list(&self, folder: &GamePath) -> impl Iterator<Item = FolderEntry> {
        let entries = self.existing(folder).ok().and_then(|folder| fs::read_dir(folder).ok());
        (entries.into_iter().flatten().flatten())
            .filter_map(|entry| describe(entry.file_name().into_string().ok()?, &entry.metadata().ok()?))
    }

    /// Fails unless a file could be at this path, and says whether one is.
    pub(super) fn check_writable(&self, path: &GamePath) -> Result<bool, Problem> {
        self.file(path).map(|file| file.exists())
    }

    pub(super) fn write(&self, path: &GamePath, bytes: &[u8]) -> Result<(), Problem> {
        let file = self.make_way(path)?;
        let mut part = tempfile::Builder::new().prefix(".saving").tempfile_in(file.parent().unwrap_or(&file))?;
        part.write_all(bytes)?;
        part.persist(file).map(drop).map_err(|error| error.error.into())
    }

    pub(super) fn append(&self, path: &GamePath, bytes: &[u8]) -> Result<(), Problem> {
        Ok(fs::File::options().create(true).append(true).open(self.make_way(path)?)?.write_all(bytes)?)
    }

    pub(super) fn delete(&self, path: &GamePath) -> Result<(), Problem> {
        Ok(fs::remove_file(self.file(path)?)?)
    }

    pub(super) fn rename(&self, from: &GamePath, to: &GamePath) -> Result<(), Problem> {
        let from = self.below_root(from)?;
        fs::metadata(&from)?;
        Ok(fs::rename(from, self.make_way(to)?)?)
    }

    pub(super) fn create_folder(&self, path: &GamePath) -> Result<(), Problem> {
        self.note_change(path);
        Ok(fs::create_dir_all(self.resolve(path)?)?)
    }

    pub(super) fn delete_folder(&self, path: &GamePath) -> Result<(), Problem> {
        Ok(fs::remove_dir_all(self.below_root(path)?)?)
    }

    /// Makes the folders above a file, and gives its place.
    fn make_way(&self, path: &GamePath) -> Result<PathBuf, Problem> {
        let file = self.file(path)?;
        self.note_change(path);
        file.parent().map(fs::create_dir_all).transpose()?;
        Ok(file)
    }

    fn note_change(&self, path: &GamePath) {
        if path.names().first().is_some_and(|name| name == TEMPORARY) {
            self.has_temporary_files.set(true);
        }
    }

    fn file(&self, path: &GamePath) -> Result<PathBuf, Problem> {
        let file = self.resolve(path)?;
        if path.is_root() || file.is_dir() { Err(Problem::IsFolder) } else { Ok(file) }
    }

    fn below_root(&self, path: &GamePath) -> Result<PathBuf, Problem> {
        if path.is_root() { Err(Problem::Outside) } else { self.resolve(path) }
    }

    /// For reading, having no save folder is the same as having an empty one.
    fn existing(&self, path: &GamePath) -> Result<PathBuf, Problem> {
        if self.root.is_some() { self.resolve(path) } else { Err(Problem::Missing) }
    }

    /// The place on disk, spelt as far as it exists as it is there. It passes through no link, pipe or device.
    fn resolve(&self, path: &GamePath) -> Result<PathBuf, Problem> {
        let (mut place, _) = self.root.clone().ok_or(Problem::NoSaveFolder)?;
        let mut names = path.names().iter();
        for name in names.by_ref() {
            let Some((spelling, found)) = find_ignoring_case(&place, name) else {
                place.push(name);
                break;
            };
            if !found.is_file() && !found.is_dir() {
                return Err(Problem::Outside);
            }
            place = spelling;
        }
        place.extend(names);
        Ok(place)
    }
}

impl Drop for SaveFolder {
    fn drop(&mut self) {
        if let Some((root, _)) = self.root.as_ref().filter(|_| self.has_temporary_files.get()) {
            // What is left behind does no harm, and there is no one to tell.
            let _ = fs::remove_dir_all(root.join(TEMPORARY));
        }
    }
}

/// Finds an entry of a folder without following it.
fn find_ignoring_case(folder: &Path, name: &str) -> Option<(PathBuf, fs::Metadata)> {
    let look_at = |place: PathBuf| fs::symlink_metadata(&place).ok().map(|found| (place, found));
    look_at(folder.join(name)).or_else(|| {
        let wanted = name.to_lowercase();
        let names = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        look_at(folder.join(names.filter(|other| other.to_lowercase() == wanted).min()?))
    })
}

fn describe(name: String, found: &fs::Metadata) -> Option<FolderEntry> {
    let entry = FolderEntry { name, is_folder: found.is_dir(), is_read_only: found.permissions().readonly() };
    (found.is_dir() || found.is_file()).then_some(entry)
}
