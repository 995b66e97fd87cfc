//! The archive of a packed game: a zip file of the files that the game loads.
//!
//! The zip file's comment is the game's name, and then its configuration on a second line if it has one. An archive is
//! only ever read by the player that it was packed with, so it has no version of its own.

use std::io::{self, Cursor, Read, Write};

use gimlet_project::{Files, Project};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// What a player needs to load a game.
pub struct Package {
    /// Stands for the name of the game's folder.
    pub name: String,
    pub configuration: Option<String>,
    pub files: Files,
}

/// Makes the archive of a game that was loaded in this configuration.
pub fn write(project: &Project, configuration: Option<&str>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let name = project.name.replace('\n', " ");
    zip.set_comment([name.as_str()].into_iter().chain(configuration).collect::<Vec<_>>().join("\n"))?;
    for file in &project.parts {
        zip.start_file(file.path(), SimpleFileOptions::default())?;
        zip.write_all(&file.read().map_err(io::Error::other)?)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn read(archive: &[u8]) -> io::Result<Package> {
    let mut zip = ZipArchive::new(Cursor::new(archive))?;
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let (mut entry, mut bytes) = (zip.by_index(index)?, Vec::new());
        entry.read_to_end(&mut bytes)?;
        files.push((entry.name()?.into_owned(), bytes));
    }
    let comment = String::from_utf8_lossy(zip.comment());
    let mut lines = comment.lines().map(str::to_owned);
    Ok(Package { name: lines.next().unwrap_or_default(), configuration: lines.next(), files: Files::in_memory(files) })
}
