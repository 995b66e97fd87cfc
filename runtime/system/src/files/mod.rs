//! The files that a running game can reach: its save folder, and behind that its included files.
//!
//! Paths ignore letter case and take `/` or `\`. Only the save folder is ever written to.

mod draft;
mod path;
mod save_folder;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use gimlet_project::{File, IncludedFile, decode_text};

pub use draft::{Draft, Saving};
use path::GamePath;
pub use path::{GAME_DIRECTORY, is_absolute};
use save_folder::SaveFolder;

/// The default has no access to anything.
#[derive(Default)]
pub struct Files {
    save_folder: Rc<SaveFolder>,
    /// By [`GamePath::key`].
    included: BTreeMap<String, (GamePath, File)>,
    drafts: Vec<Weak<RefCell<draft::Contents>>>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot {action} `{path}`: {problem}")]
pub struct FileError {
    action: &'static str,
    path: String,
    pub problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("there is no such file")]
    Missing,
    #[error("a game can only use files inside its own folders")]
    Outside,
    #[error("this game has no save folder")]
    NoSaveFolder,
    #[error("it is a folder")]
    IsFolder,
    #[error("the new name is already in use")]
    Taken,
    #[error("{0}")]
    System(io::Error),
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::System(error) }
    }
}

/// A file or a folder.
#[derive(Clone, Debug)]
pub struct FolderEntry {
    pub name: String,
    pub is_folder: bool,
    pub is_read_only: bool,
}

impl Files {
    /// Lets the game read and write in a folder, which is made when it first writes.
    pub fn grant_save_folder(&mut self, folder: &Path) {
        self.save_folder = Rc::new(SaveFolder::new(folder));
    }

    /// Lets the game read these files.
    pub fn include(&mut self, files: &[IncludedFile]) {
        for IncludedFile { path, file } in files {
            if let Ok(path) = GamePath::parse(path, None) {
                self.included.insert(path.key(), (path, file.clone()));
            }
        }
    }

    /// The save folder alone, for something that must write even as the game is being taken apart.
    pub fn for_writing(&self) -> Self {
        Self { save_folder: self.save_folder.clone(), included: BTreeMap::new(), drafts: self.drafts.clone() }
    }

    /// The save folder's path, ending in `/`. Paths that start with it never find included files.
    pub fn save_directory(&self) -> &str {
        self.save_folder.prefix().unwrap_or(GAME_DIRECTORY)
    }

    /// A folder in the save folder that is removed when the game ends.
    pub fn temporary_directory(&self) -> String {
        format!("{}{}/", self.save_directory(), save_folder::TEMPORARY)
    }

    pub fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        self.attempt("read", path, |path| match (self.save_folder.read(path), self.included_file(path)) {
            (Err(Problem::Missing), Some(file)) => Ok(file.read().map_err(|error| error.cause)?),
            (saved, _) => saved.map(Arc::from),
        })
    }

    /// Reads text in any usual encoding, with every line ending in `\n`.
    pub fn read_text(&self, path: &str) -> Result<String, FileError> {
        self.read(path).map(|bytes| unify_line_ends(decode_text(&bytes)))
    }

    /// Creates a file and the folders above it, or replaces it in one step.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.attempt("write", path, |path| self.save_folder.write(path, bytes))
    }

    /// Starts a file that is written bit by bit.
    pub fn draft(&mut self, path: &str, saving: Saving) -> Result<Draft, FileError> {
        let draft = self.attempt("write", path, |path| {
            let is_saved = self.save_folder.check_writable(path)?;
            let start = match self.included_file(path) {
                Some(file) if saving == Saving::Append && !is_saved => file.read().map_err(|error| error.cause)?,
                _ => Arc::default(),
            };
            Ok(Draft::new(self.save_folder.clone(), path.clone(), saving, start.to_vec()))
        })?;
        self.drafts.retain(|draft| draft.strong_count() > 0);
        self.drafts.push(draft.watch());
        Ok(draft)
    }

    /// What is at a path, if anything is.
    pub fn entry(&self, path: &str) -> Option<FolderEntry> {
        let path = self.locate(path).ok()?;
        self.save_folder.entry(&path).or_else(|| {
            let is_folder = self.included_file(&path).is_none();
            let exists = !is_folder || path.is_root() || self.included_below(&path).next().is_some();
            exists.then(|| FolderEntry { name: path.name().to_owned(), is_folder, is_read_only: false })
        })
    }

    pub fn is_file(&self, path: &str) -> bool {
        self.entry(path).is_some_and(|entry| !entry.is_folder)
    }

    /// What is directly in a folder, in alphabetical order.
    pub fn list(&self, folder: &str) -> Vec<FolderEntry> {
        let Ok(folder) = self.locate(folder) else { return Vec::new() };
        let included = self.included_below(&folder).filter_map(|path| {
            let (name, rest) = path.names().get(folder.names().len()..)?.split_first()?;
            Some(FolderEntry { name: name.clone(), is_folder: !rest.is_empty(), is_read_only: false })
        });
        let entries = included.chain(self.save_folder.list(&folder));
        entries.map(|entry| (entry.name.to_lowercase(), entry)).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    pub fn delete(&self, path: &str) -> Result<(), FileError> {
        self.attempt("delete", path, |path| self.save_folder.delete(path))
    }

    /// Moves a saved file or folder. A file takes the place of any other of the new name, in one step.
    pub fn rename(&self, from: &str, to: &str) -> Result<(), FileError> {
        self.attempt("rename", from, |from| self.save_folder.rename(from, &self.locate(to)?))
    }

    /// Copies a file, unless the save folder has one of the new name.
    pub fn copy(&self, from: &str, to: &str) -> Result<(), FileError> {
        let bytes = self.read(from)?;
        self.attempt("copy to", to, |to| {
            if self.save_folder.check_writable(to)? { Err(Problem::Taken) } else { self.save_folder.write(to, &bytes) }
        })
    }

    pub fn create_folder(&self, path: &str) -> Result<(), FileError> {
        self.attempt("create", path, |path| self.save_folder.create_folder(path))
    }

    /// Deletes a folder in the save folder, with all that it holds.
    pub fn delete_folder(&self, path: &str) -> Result<(), FileError> {
        self.attempt("delete", path, |path| self.save_folder.delete_folder(path))
    }

    fn attempt<T>(
        &self,
        action: &'static str,
        path: &str,
        work: impl FnOnce(&GamePath) -> Result<T, Problem>,
    ) -> Result<T, FileError> {
        let result = self.locate(path).and_then(|path| work(&path));
        result.map_err(|problem| FileError { action, path: path.to_owned(), problem })
    }

    /// Parses a path, and saves the drafts at or below it. They would otherwise go unseen, and later undo what is done now.
    fn locate(&self, path: &str) -> Result<GamePath, Problem> {
        let path = GamePath::parse(path, self.save_folder.prefix())?;
        self.drafts.iter().filter_map(Weak::upgrade).for_each(|draft| draft.borrow_mut().settle_within(&path));
        Ok(path)
    }

    fn included_file(&self, path: &GamePath) -> Option<&File> {
        self.included.get(&path.key()).filter(|_| path.sees_included).map(|(_, file)| file)
    }

    fn included_below(&self, folder: &GamePath) -> impl Iterator<Item = &GamePath> {
        let key = folder.key();
        let from_here = self.included.range(key.clone()..).map(|(key, (path, _))| (key, path));
        from_here.take_while(move |(other, _)| folder.sees_included && other.starts_with(&key)).map(|(_, path)| path)
    }
}

/// Turns the line ends of Windows and of old Macs into `\n`.
pub fn unify_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
