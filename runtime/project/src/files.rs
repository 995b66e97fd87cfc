//! Where a game's files come from: a folder on disk, or memory.
//!
//! Paths ignore letter case, take `/` or `\`, and never lead outside the game, by `..` or by a link.
//!
//! Files on disk keep two records: which were used, so that packing takes no others, and which had to be skipped.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{fmt, fs, io};

use crate::decode_text;

/// No asset is this large, and reading such a file could exhaust memory.
const LARGEST_FILE: u64 = 1 << 30;
/// Links can make folders nest for ever.
const DEEPEST_FOLDER: usize = 16;

/// The files of one game. Clones share them.
#[derive(Clone)]
pub struct Files(Arc<Store>);

enum Store {
    Disk {
        root: PathBuf,
        /// By path, what to read in place of a file.
        unsaved: HashMap<String, Arc<[u8]>>,
        listings: Mutex<HashMap<String, Arc<Listing>>>,
        used: Mutex<BTreeSet<Arc<str>>>,
        skipped: Mutex<BTreeMap<String, SkipReason>>,
    },
    Memory {
        contents: BTreeMap<String, Arc<[u8]>>,
        listings: HashMap<String, Arc<Listing>>,
    },
}

/// What one folder holds, by name.
type Listing = BTreeMap<String, EntryKind>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum EntryKind {
    File,
    Folder,
    Skipped(SkipReason),
}

/// Why something in a game's folder is not read. It displays as the end of a sentence about that thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SkipReason {
    #[error("it is a link that leads out of the game's folder")]
    LinkLeavesGame,
    #[error("it is a link to a folder that holds it")]
    LinkLoops,
    #[error("it is a link to something that does not exist")]
    LinkIsBroken,
    #[error("it is neither a file nor a folder")]
    NotAFile,
    #[error("its name is not valid Unicode")]
    BadName,
    #[error("it is more than {} folders deep", DEEPEST_FOLDER)]
    TooDeep,
    #[error("it cannot be read: {0}")]
    Unreadable(io::ErrorKind),
}

/// A file that was found in [`Files`] and has not been read yet. Cheap to clone.
#[derive(Clone)]
pub struct File {
    files: Files,
    path: Arc<str>,
    /// When it was last written and its length, as it was found on disk.
    version: Option<(SystemTime, u64)>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot read `{path}`: {cause}")]
pub struct FileError {
    pub path: String,
    pub cause: io::Error,
}

impl Files {
    pub fn on_disk(folder: &Path) -> Result<Self, FileError> {
        Self::on_disk_with_unsaved(folder, [])
    }

    /// Takes an editor's text for some of the files, each with its path in the folder.
    pub fn on_disk_with_unsaved(
        folder: &Path,
        unsaved: impl IntoIterator<Item = (String, String)>,
    ) -> Result<Self, FileError> {
        let unsaved = unsaved.into_iter().map(|(path, text)| (path.replace('\\', "/"), Arc::from(text.into_bytes())));
        let root = fs::canonicalize(folder).and_then(|root| fs::read_dir(&root).map(|_| root));
        let root = root.map_err(|cause| FileError { path: folder.display().to_string(), cause })?;
        let (listings, used, skipped) = Default::default();
        Ok(Self(Arc::new(Store::Disk { root, unsaved: unsaved.collect(), listings, used, skipped })))
    }

    /// Takes pairs of a path, such as `objects/obj_player.gml`, and the file's bytes.
    pub fn in_memory<P: AsRef<str>, B: Into<Arc<[u8]>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let mut contents = BTreeMap::new();
        let mut listings = HashMap::<String, Arc<Listing>>::new();
        for (path, bytes) in files {
            let Some(names) = split_path(path.as_ref()) else { continue };
            for (depth, name) in names.iter().enumerate() {
                let kind = if depth + 1 == names.len() { EntryKind::File } else { EntryKind::Folder };
                Arc::make_mut(listings.entry(names[..depth].join("/")).or_default()).insert((*name).to_owned(), kind);
            }
            contents.insert(names.join("/"), bytes.into());
        }
        Self(Arc::new(Store::Memory { contents, listings }))
    }

    /// The folder on disk, unless the files are in memory.
    pub fn root(&self) -> Option<&Path> {
        match &*self.0 {
            Store::Disk { root, .. } => Some(root),
            Store::Memory { .. } => None,
        }
    }

    /// Looks a file up, and marks it as used.
    pub fn find(&self, path: &str) -> Option<File> {
        self.peek(path).inspect(File::mark_used)
    }

    /// Looks a file up without marking it as used.
    pub fn peek(&self, path: &str) -> Option<File> {
        self.resolve(path, EntryKind::File).map(|path| self.file(&path))
    }

    /// The files in a folder and in the folders below it, by path, without hidden ones. None is marked as used.
    pub fn walk(&self, folder: &str) -> Vec<File> {
        self.search(folder, DEEPEST_FOLDER, &|_| true)
    }

    /// The files with an extension, at the top of the game and in up to `depth` levels of folders below it.
    pub fn with_extension(&self, extension: &str, depth: usize) -> Vec<File> {
        self.search("", depth, &|name| {
            name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(extension))
        })
    }

    /// The files on disk that have been found, read or marked so far, or all of those in memory.
    pub fn used(&self) -> Vec<File> {
        match &*self.0 {
            Store::Disk { used, .. } => lock(used).iter().map(|path| self.file(path)).collect(),
            Store::Memory { contents, .. } => contents.keys().map(|path| self.file(path)).collect(),
        }
    }

    /// The paths that a look-up or a walk has met so far and could not follow.
    pub fn skipped(&self) -> BTreeMap<String, SkipReason> {
        match &*self.0 {
            Store::Disk { skipped, .. } => lock(skipped).clone(),
            Store::Memory { .. } => BTreeMap::new(),
        }
    }

    fn note_skipped(&self, path: String, reason: SkipReason) {
        if let Store::Disk { skipped, .. } = &*self.0 {
            lock(skipped).insert(path, reason);
        }
    }

    fn search(&self, folder: &str, depth: usize, is_wanted: &dyn Fn(&str) -> bool) -> Vec<File> {
        let Some(folder) = self.resolve(folder, EntryKind::Folder) else { return Vec::new() };
        let mut found = Vec::new();
        for (name, kind) in self.listing(&folder).iter().filter(|(name, _)| !name.starts_with('.')) {
            let path = join(&folder, name);
            match *kind {
                EntryKind::Folder if depth > 0 => found.extend(self.search(&path, depth - 1, is_wanted)),
                _ if !is_wanted(name) => {}
                EntryKind::File => found.push(self.file(&path)),
                EntryKind::Folder => self.note_skipped(path, SkipReason::TooDeep),
                EntryKind::Skipped(reason) => self.note_skipped(path, reason),
            }
        }
        found
    }

    fn file(&self, path: &str) -> File {
        let metadata = self.root().and_then(|root| fs::metadata(root.join(path)).ok());
        let version = metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())));
        File { files: self.clone(), path: path.into(), version }
    }

    /// The path as it is really spelt.
    fn resolve(&self, path: &str, wanted: EntryKind) -> Option<String> {
        let (mut resolved, mut kind) = (String::new(), EntryKind::Folder);
        for name in split_path(path)? {
            let listing = self.listing(&resolved);
            let (name, found) = listing.get_key_value(name).or_else(|| {
                let lower = || name.chars().flat_map(char::to_lowercase);
                listing.iter().find(|(other, _)| other.chars().flat_map(char::to_lowercase).eq(lower()))
            })?;
            (resolved, kind) = (join(&resolved, name), *found);
            if let EntryKind::Skipped(reason) = kind {
                self.note_skipped(resolved, reason);
                return None;
            }
        }
        (kind == wanted).then_some(resolved)
    }

    fn listing(&self, folder: &str) -> Arc<Listing> {
        match &*self.0 {
            Store::Memory { listings, .. } => listings.get(folder).cloned().unwrap_or_default(),
            Store::Disk { root, listings, .. } => {
                lock(listings).entry(folder.to_owned()).or_insert_with(|| Arc::new(list_on_disk(root, folder))).clone()
            }
        }
    }
}

impl File {
    /// A file of its own, apart from any game's.
    pub fn in_memory(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        let contents = BTreeMap::from([(name.to_owned(), bytes.into())]);
        Files(Arc::new(Store::Memory { contents, listings: HashMap::new() })).file(name)
    }

    /// The path from the game's folder, with `/` between names.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Where it is on disk, unless it is in memory.
    pub fn disk_path(&self) -> Option<PathBuf> {
        self.files.root().map(|root| root.join(&*self.path))
    }

    /// The path of the folder that holds it.
    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// A file by its path from this one's folder.
    pub fn beside(&self, path: &str) -> Option<File> {
        self.files.find(&join(self.folder(), path))
    }

    /// The last part of the path.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The name without its extension.
    pub fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    /// The extension in lower case, without the dot.
    pub fn extension(&self) -> String {
        self.name().rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
    }

    /// Its length in bytes, as it was found.
    pub fn size(&self) -> u64 {
        match &*self.files.0 {
            Store::Disk { .. } => self.version.map_or(0, |(_, length)| length),
            Store::Memory { contents, .. } => contents.get(&*self.path).map_or(0, |bytes| bytes.len() as u64),
        }
    }

    pub fn read(&self) -> Result<Arc<[u8]>, FileError> {
        self.mark_used();
        self.peek()
    }

    /// Reads it without counting it among [`Files::used`].
    pub fn peek(&self) -> Result<Arc<[u8]>, FileError> {
        let bytes = match &*self.files.0 {
            Store::Disk { unsaved, .. } if unsaved.contains_key(&*self.path) => Ok(unsaved[&*self.path].clone()),
            Store::Disk { root, .. } => read_on_disk(&root.join(&*self.path)),
            Store::Memory { contents, .. } => contents.get(&*self.path).cloned().ok_or(io::ErrorKind::NotFound.into()),
        };
        bytes.map_err(|cause| FileError { path: self.path.to_string(), cause })
    }

    pub fn read_text(&self) -> Result<String, FileError> {
        self.read().map(|bytes| decode_text(&bytes))
    }

    /// Counts it among [`Files::used`], though it has not been read yet.
    pub fn mark_used(&self) {
        if let Store::Disk { used, .. } = &*self.files.0 {
            lock(used).insert(self.path.clone());
        }
    }
}

/// Files are equal if they have one path, and it was not written between the times that they were found.
impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, self.version) == (&other.path, other.version)
    }
}

impl Default for Files {
    fn default() -> Self {
        Self(Arc::new(Store::Memory { contents: BTreeMap::new(), listings: HashMap::new() }))
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files").field("root", &self.root()).finish()
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("File").field(&self.path).finish()
    }
}

/// The names along a path, or nothing if it climbs out of the game.
fn split_path(path: &str) -> Option<Vec<&str>> {
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            _ => names.push(name),
        }
    }
    Some(names)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// `folder` is known to be readable, from its own entry in the folder above.
fn list_on_disk(root: &Path, folder: &str) -> Listing {
    let folder = root.join(folder);
    let describe = |entry: fs::DirEntry| match entry.file_name().into_string() {
        Ok(name) => (name, kind_on_disk(root, &folder, &entry).unwrap_or_else(EntryKind::Skipped)),
        Err(name) => (name.to_string_lossy().into_owned(), EntryKind::Skipped(SkipReason::BadName)),
    };
    fs::read_dir(&folder).into_iter().flatten().flatten().map(describe).collect()
}

fn kind_on_disk(root: &Path, folder: &Path, entry: &fs::DirEntry) -> Result<EntryKind, SkipReason> {
    let unreadable = |error: io::Error| SkipReason::Unreadable(error.kind());
    let mut file_type = entry.file_type().map_err(unreadable)?;
    if file_type.is_symlink() {
        let target = fs::canonicalize(entry.path()).or(Err(SkipReason::LinkIsBroken))?;
        if !target.starts_with(root) {
            return Err(SkipReason::LinkLeavesGame);
        }
        if fs::canonicalize(folder).map_err(unreadable)?.starts_with(&target) {
            return Err(SkipReason::LinkLoops);
        }
        file_type = fs::metadata(target).map_err(unreadable)?.file_type();
    }
    if file_type.is_dir() {
        return fs::read_dir(entry.path()).map(|_| EntryKind::Folder).map_err(unreadable);
    }
    file_type.is_file().then_some(EntryKind::File).ok_or(SkipReason::NotAFile)
}

fn read_on_disk(path: &Path) -> io::Result<Arc<[u8]>> {
    if fs::metadata(path)?.len() > LARGEST_FILE {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(fs::read(path)?.into())
}
