//! Finding a name in a folder whatever its letter case, without listing a large folder each time.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A smaller folder is listed each time. That is quick, and sees changes that come too close together for its time of
/// modification to tell apart.
const SMALLEST_CACHED: usize = 64;

/// A cache of the names in large folders. One is listed again once another program has changed it.
#[derive(Default)]
pub(super) struct Spellings(BTreeMap<PathBuf, Listing>);

struct Listing {
    modified: Option<SystemTime>,
    /// Each name in lower case, and as it is on disk.
    names: BTreeSet<(String, String)>,
}

impl Spellings {
    /// How a name is spelt on disk. Of several spellings, it gives the first.
    pub(super) fn find(&mut self, folder: &Path, name: &str) -> Option<String> {
        self.forget_if_changed(folder);
        if let Some(listing) = self.0.get(folder) {
            return listing.find(name);
        }
        let listing = Listing::read(folder)?;
        let spelling = listing.find(name);
        if listing.names.len() >= SMALLEST_CACHED && listing.modified.is_some() {
            self.0.insert(folder.to_owned(), listing);
        }
        spelling
    }

    /// Keeps the cache up to date across a change that may create or remove what is at these places.
    pub(super) fn track<R>(&mut self, places: &[&Path], change: impl FnOnce() -> R) -> R {
        places.iter().filter_map(|place| place.parent()).for_each(|folder| self.forget_if_changed(folder));
        let result = change();
        for &place in places {
            let from_here = self.0.range(place.to_owned()..).map(|(folder, _)| folder);
            let below: Vec<_> = from_here.take_while(|folder| folder.starts_with(place)).cloned().collect();
            below.iter().for_each(|folder| _ = self.0.remove(folder));
            if let Some(folder) = place.parent()
                && let Some(listing) = self.0.get_mut(folder)
                && let Some(name) = place.file_name().and_then(|name| name.to_str())
            {
                let entry = (name.to_lowercase(), name.to_owned());
                if place.exists() {
                    listing.names.insert(entry);
                } else {
                    listing.names.remove(&entry);
                }
                listing.modified = modified(folder);
            }
        }
        result
    }

    fn forget_if_changed(&mut self, folder: &Path) {
        if self.0.get(folder).is_some_and(|listing| listing.modified != modified(folder)) {
            self.0.remove(folder);
        }
    }
}

impl Listing {
    fn read(folder: &Path) -> Option<Self> {
        let modified = modified(folder);
        let names = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        Some(Self { modified, names: names.map(|name| (name.to_lowercase(), name)).collect() })
    }

    fn find(&self, name: &str) -> Option<String> {
        let wanted = (name.to_lowercase(), String::new());
        let (lower, spelling) = self.names.range(&wanted..).next()?;
        (*lower == wanted.0).then(|| spelling.clone())
    }
}

fn modified(folder: &Path) -> Option<SystemTime> {
    fs::metadata(folder).and_then(|found| found.modified()).ok()
}
