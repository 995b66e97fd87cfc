//! Noticing that a game's files have been saved.
//!
//! It compares listings rather than wait for the system's notices, so it works the same however an editor saves, and
//! on shared and network folders.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use walkdir::{DirEntry, WalkDir};

const INTERVAL: Duration = Duration::from_millis(50);
/// In a large game, it rests this many times as long as a listing takes.
const REST: u32 = 3;
/// The kinds of file that assets are made of.
const EXTENSIONS: [&str; 27] = [
    "gml", "toml", "yy", "yyp", "gmx", "shader", "png", "jpg", "jpeg", "gif", "wav", "ogg", "mp3", "ttf", "otf", "vsh",
    "fsh", "tmx", "tsx", "tx", "ldtk", "ldtkl", "tmj", "tsj", "tj", "ase", "aseprite",
];

/// Each file, with when it was written and its length.
type Listing = Vec<(PathBuf, SystemTime, u64)>;

/// Its thread ends when it is dropped.
pub struct Watcher {
    has_changed: Arc<AtomicBool>,
}

impl Watcher {
    /// `game` is a folder, or a project file in one. What the game itself writes in `saves` does not count.
    pub fn start(game: &Path, saves: Option<&Path>) -> Self {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let (mut folder, saves) = (absolute(game), saves.map(absolute));
        if folder.is_file() {
            folder.pop();
        }
        let mut reported = list(&folder, saves.as_deref());
        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::downgrade(&has_changed);
        std::thread::spawn(move || {
            let mut previous = reported.clone();
            while let Some(flag) = flag.upgrade() {
                let started = Instant::now();
                let listing = list(&folder, saves.as_deref());
                // A save may be several steps, so it counts once two listings agree.
                if listing == previous && listing != reported {
                    reported.clone_from(&listing);
                    flag.store(true, Ordering::Relaxed);
                }
                previous = listing;
                std::thread::sleep(INTERVAL.max(started.elapsed() * REST));
            }
        });
        Self { has_changed }
    }

    /// Whether anything has been saved since the last call.
    pub fn has_changed(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

fn list(folder: &Path, saves: Option<&Path>) -> Listing {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".") && Some(entry.path()) != saves
    };
    let describe = |entry: DirEntry| {
        let extension = entry.path().extension()?;
        EXTENSIONS.iter().find(|known| extension.eq_ignore_ascii_case(known))?;
        let metadata = entry.path().metadata().ok()?;
        Some((entry.into_path(), metadata.modified().ok()?, metadata.len()))
    };
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
        .flatten()
        .filter_map(describe)
        .collect()
}
