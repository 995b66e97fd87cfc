//! Where a game's files come from: a folder on disk, or memory.
//!
//! Paths ignore letter case, take `/` or `\`, and never lead outside the game, by `..` or by a link.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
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
    Disk { root: PathBuf, listings: Mutex<HashMap<String, Arc<Listing>>>, used: Mutex<BTreeSet<Arc<str>>> },
    Memory { contents: BTreeMap<String, Arc<[u8]>>, listings: HashMap<String, Arc<Listing>> },
}

/// What one folder holds, by name.
type Listing = BTreeMap<String, EntryKind>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum EntryKind {
    File,
    Folder,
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
        let root = fs::canonicalize(folder).and_then(|root| fs::read_dir(&root).map(|_| root));
        let root = root.map_err(|cause| FileError { path: folder.display().to_string(), cause })?;
        Ok(Self(Arc::new(Store::Disk { root, listings: Mutex::default(), used: Mutex::default() })))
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

    pub fn find(&self, path: &str) -> Option<File> {
        self.resolve(path, EntryKind::File).map(|path| self.file(&path)).inspect(File::note_use)
    }

    /// The files directly in a folder, by name, without hidden ones.
    pub fn list(&self, folder: &str) -> Vec<File> {
        self.list_to_depth(folder, 0)
    }

    /// The files in a folder and in the folders below it, by path, without hidden ones.
    pub fn walk(&self, folder: &str) -> Vec<File> {
        self.list_to_depth(folder, DEEPEST_FOLDER).into_iter().inspect(File::note_use).collect()
    }

    /// The files on disk that have been found, walked over or read so far, or all of those in memory.
    pub fn used(&self) -> Vec<File> {
        match &*self.0 {
            Store::Disk { used, .. } => {
                used.lock().unwrap_or_else(PoisonError::into_inner).iter().map(|path| self.file(path)).collect()
            }
            Store::Memory { contents, .. } => contents.keys().map(|path| self.file(path)).collect(),
        }
    }

    /// The files in a folder and in up to `depth` levels of folders below it.
    pub fn list_to_depth(&self, folder: &str, depth: usize) -> Vec<File> {
        let Some(folder) = self.resolve(folder, EntryKind::Folder) else { return Vec::new() };
        let mut found = Vec::new();
        for (name, kind) in self.listing(&folder).iter().filter(|(name, _)| !name.starts_with('.')) {
            match kind {
                EntryKind::File => found.push(self.file(&join(&folder, name))),
                EntryKind::Folder if depth > 0 => found.extend(self.list_to_depth(&join(&folder, name), depth - 1)),
                EntryKind::Folder => {}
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
        }
        (kind == wanted).then_some(resolved)
    }

    fn listing(&self, folder: &str) -> Arc<Listing> {
        match &*self.0 {
            Store::Memory { listings, .. } => listings.get(folder).cloned().unwrap_or_default(),
            Store::Disk { root, listings, .. } => {
                let mut listings = listings.lock().unwrap_or_else(PoisonError::into_inner);
                listings.entry(folder.to_owned()).or_insert_with(|| Arc::new(list_on_disk(root, folder))).clone()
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

    pub fn read(&self) -> Result<Arc<[u8]>, FileError> {
        self.note_use();
        let bytes = match &*self.files.0 {
            Store::Disk { root, .. } => read_on_disk(&root.join(&*self.path)),
            Store::Memory { contents, .. } => contents.get(&*self.path).cloned().ok_or(io::ErrorKind::NotFound.into()),
        };
        bytes.map_err(|cause| FileError { path: self.path.to_string(), cause })
    }

    pub fn read_text(&self) -> Result<String, FileError> {
        self.read().map(|bytes| decode_text(&bytes))
    }

    fn note_use(&self) {
        if let Store::Disk { used, .. } = &*self.files.0 {
            used.lock().unwrap_or_else(PoisonError::into_inner).insert(self.path.clone());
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

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// Leaves out pipes and devices, and links that lead out of `root` or back to a folder that holds them.
fn list_on_disk(root: &Path, folder: &str) -> Listing {
    let folder = root.join(folder);
    let describe = |entry: fs::DirEntry| {
        let mut file_type = entry.file_type().ok()?;
        if file_type.is_symlink() {
            let target = fs::canonicalize(entry.path()).ok()?;
            if !target.starts_with(root) || fs::canonicalize(&folder).ok()?.starts_with(&target) {
                return None;
            }
            file_type = fs::metadata(target).ok()?.file_type();
        }
        let kind =
            if file_type.is_dir() { EntryKind::Folder } else { file_type.is_file().then_some(EntryKind::File)? };
        Some((entry.file_name().into_string().ok()?, kind))
    };
    fs::read_dir(&folder).into_iter().flatten().flatten().filter_map(describe).collect()
}

fn read_on_disk(path: &Path) -> io::Result<Arc<[u8]>> {
    if fs::metadata(path)?.len() > LARGEST_FILE {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(fs::read(path)?.into())
}
