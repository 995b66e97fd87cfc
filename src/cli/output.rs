//! The files that flags ask for: a recording, a screenshot, a test report, a packed game.
//!
//! A slip in a path must not cost a file. Each output replaces only an empty file or one of its own kind, never one that
//! the game is made of, and replaces it all at once.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gimlet_diagnostics::Diagnostic;
use gimlet_project::{Project, decode_text};

use crate::cli::packed;
use crate::cli::shipping::Site;
use crate::cli::terminal::Failure;

/// How much of a file is read to recognise its kind.
const HEAD_LENGTH: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Recording,
    Screenshot,
    TestReport,
    PackedGame,
    /// A zip file.
    WebGame,
}

/// A path that an output may be written to. Nothing there changes until [`OutputFile::replace`].
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    kind: OutputKind,
}

impl OutputFile {
    pub fn new(path: &Path, kind: OutputKind, game: &Project) -> io::Result<Self> {
        let output = Self { path: path.to_owned(), kind };
        output.check_kind()?;
        if let Ok(existing) = fs::canonicalize(path) {
            let mut parts = game.parts.iter().filter_map(|part| fs::canonicalize(part.disk_path()?).ok());
            if parts.any(|part| part == existing) {
                return Err(io::Error::other("it is one of the game's own files"));
            }
        }
        Ok(output)
    }

    /// Takes a flag of `run` or `test`, for which a refused path is wrong usage.
    pub fn for_flag(path: Option<&Path>, kind: OutputKind, game: &Project) -> Result<Option<Self>, Failure> {
        let check = |path: &Path| {
            Self::new(path, kind, game).map_err(|error| Failure::Usage.because(&cannot_write(path, &error)))
        };
        path.map(check).transpose()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file with what `write` writes, and returns it still open.
    pub fn replace(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<File> {
        // The game, or another flag, may have written there since the first check.
        self.check_kind()?;
        if self.is_stream() {
            let mut stream = File::options().write(true).open(&self.path)?;
            return write(&mut stream).map(|()| stream);
        }
        replace_file(&self.path, write)
    }

    /// Whether it is a pipe or a device, such as `/dev/stdout`, which has no contents to lose.
    fn is_stream(&self) -> bool {
        !matches!(self.kind, OutputKind::PackedGame | OutputKind::WebGame)
            && fs::metadata(&self.path).is_ok_and(|old| !old.is_file() && !old.is_dir())
    }

    fn check_kind(&self) -> io::Result<()> {
        let Ok(old) = fs::metadata(&self.path) else { return Ok(()) };
        if self.is_stream() || old.is_file() && (old.len() == 0 || self.kind.recognises(File::open(&self.path)?)?) {
            return Ok(());
        }
        Err(io::Error::other(format!("it already exists, and is not {}", self.kind.a_noun())))
    }
}

impl OutputKind {
    fn a_noun(self) -> &'static str {
        match self {
            Self::Recording => "a recording",
            Self::Screenshot => "a PNG picture",
            Self::TestReport => "a JUnit report",
            Self::PackedGame => "a packed game",
            Self::WebGame => "a game for the web",
        }
    }

    fn recognises(self, mut file: File) -> io::Result<bool> {
        let mut head = Vec::new();
        (&mut file).take(HEAD_LENGTH).read_to_end(&mut head)?;
        Ok(match self {
            // Every recording starts with its seed. An input file that was written by hand seldom does.
            Self::Recording => {
                let text = decode_text(&head);
                text.lines()
                    .next()
                    .and_then(|line| line.strip_prefix("seed "))
                    .is_some_and(|seed| seed.parse::<u32>().is_ok())
            }
            Self::Screenshot => matches!(image::guess_format(&head), Ok(image::ImageFormat::Png)),
            Self::TestReport => {
                let text = decode_text(&head);
                text.starts_with('<') && text.contains("<testsuite")
            }
            Self::PackedGame => packed::is_packed_game(&mut file),
            Self::WebGame => Site::is_zipped_in(file),
        })
    }
}

/// Writes a file beside `path` and renames it, so that a failure leaves the old one whole. A link is followed.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<File> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut new = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    write(new.as_file_mut())?;
    new.as_file().sync_all()?;
    Ok(new.persist(&path)?)
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {error}", path.display()))
}
