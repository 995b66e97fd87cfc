//! The files that are open in the editor.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gimlet_formats::SETTINGS_FILE;

use crate::protocol::uri_of;

/// A folder with a file that ends in one of these is a GameMaker project.
const PROJECT_ENDINGS: [&str; 2] = [".yyp", ".project.gmx"];

#[derive(Clone)]
pub struct Document {
    /// As the editor spells it.
    pub uri: String,
    pub text: String,
    pub root: Root,
}

/// What is analysed as one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    Folder(PathBuf),
    /// A file outside any game.
    Script(PathBuf),
}

#[derive(Clone, Default)]
pub struct Documents {
    pub open: BTreeMap<PathBuf, Document>,
}

impl Root {
    pub fn of(file: &Path) -> Self {
        let folders = || file.ancestors().skip(1).filter(|folder| folder.is_absolute());
        // A game needs no settings file, but any folder of assets may have one called `rooms` inside it.
        let with_rooms = || folders().filter(|folder| folder.join("rooms").is_dir()).find(|it| !is_asset_folder(it));
        let folder = folders().find(|folder| has_project_file(folder)).or_else(with_rooms);
        folder.map_or_else(|| Self::Script(file.into()), |folder| Self::Folder(folder.into()))
    }

    /// The file that a path in the game's sources stands for.
    pub fn resolve(&self, path: &str) -> PathBuf {
        match self {
            Self::Folder(folder) => folder.join(path),
            Self::Script(file) => file.clone(),
        }
    }
}

impl Documents {
    pub fn uri(&self, path: &Path) -> String {
        self.open.get(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }
}

fn is_asset_folder(folder: &Path) -> bool {
    ["objects", "scripts", "sprites", "rooms", "tests"].iter().any(|name| folder.ends_with(name))
}

fn has_project_file(folder: &Path) -> bool {
    let mut names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.any(|name| {
        let name = name.to_string_lossy().to_lowercase();
        name == SETTINGS_FILE || PROJECT_ENDINGS.iter().any(|ending| name.ends_with(ending))
    })
}
