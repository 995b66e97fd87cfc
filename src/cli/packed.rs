//! A game inside a copy of this executable.
//!
//! After the program come a zip file, its length in eight bytes, and [`MARK`]. The zip file's comment is the game's
//! name, and then its configuration on a second line if it has one.

use std::fs;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use gimlet_diagnostics::Diagnostic;
use gimlet_project::{Files, Project};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::cli::arguments::{GameOptions, RunOptions};
use crate::cli::commands;
use crate::cli::output::OutputFile;
use crate::cli::terminal::Failure;

const MARK: [u8; 8] = *b"GIMLETv1";
const TRAILER_LENGTH: i64 = 16;

/// Plays the game.
#[derive(Parser)]
struct PlayerOptions {
    /// No window, display or sound, to check that the game starts
    #[arg(long)]
    headless: bool,
    /// End the game after this many frames
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Where the game's files are written
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
}

/// Gives the options of `gimlet run` their defaults.
#[derive(Parser)]
struct Defaults {
    #[command(flatten)]
    options: RunOptions,
}

/// Plays the game in this executable, if there is one.
pub fn play() -> Option<Result<ExitCode, Failure>> {
    let mut executable = fs::File::open(std::env::current_exe().ok()?).ok()?;
    let game = archive_length(&mut executable).map(|length| unpack(&mut executable, length))?;
    let damaged = |error| Failure::Game.because(&Diagnostic::error(format!("this game's file is damaged: {error}")));
    Some(game.map_err(damaged).and_then(|game| {
        let PlayerOptions { headless, frames, save_dir } = PlayerOptions::parse();
        let defaults = Defaults::parse_from(["gimlet", ".", "--no-watch"]).options;
        // A player's computer may be slow, or go to sleep, in the middle of an event.
        let time_limit = Duration::ZERO;
        commands::run(&RunOptions { game, headless, frames, save_dir, time_limit, no_watch: true, ..defaults })
    }))
}

/// Writes a copy of this executable with the game inside.
pub fn write(project: &Project, configuration: Option<&str>, output: &OutputFile) -> io::Result<()> {
    let archive = archive(project, configuration)?;
    let mut program = fs::File::open(std::env::current_exe()?)?;
    output.path().parent().map_or(Ok(()), fs::create_dir_all)?;
    let written = output.replace(|packed| {
        io::copy(&mut program, packed)?;
        packed.write_all(&archive)?;
        packed.write_all(&[(archive.len() as u64).to_le_bytes(), MARK].concat())?;
        packed.set_permissions(program.metadata()?.permissions())
    });
    written.map(drop)
}

pub fn is_packed_game(file: &mut fs::File) -> bool {
    archive_length(file).is_some()
}

fn archive(project: &Project, configuration: Option<&str>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let name = project.name.replace('\n', " ");
    zip.set_comment([name.as_str()].into_iter().chain(configuration).collect::<Vec<_>>().join("\n"))?;
    for file in &project.parts {
        zip.start_file(file.path(), SimpleFileOptions::default())?;
        zip.write_all(&file.read().map_err(io::Error::other)?)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The length of the zip file in an executable, if it has one.
fn archive_length(executable: &mut fs::File) -> Option<u64> {
    let mut trailer = [[0; 8]; 2];
    executable.seek(SeekFrom::End(-TRAILER_LENGTH)).ok()?;
    executable.read_exact(trailer.as_flattened_mut()).ok()?;
    let [length, mark] = trailer;
    (mark == MARK).then(|| u64::from_le_bytes(length))
}

fn unpack(executable: &mut fs::File, length: u64) -> io::Result<GameOptions> {
    let end = executable.seek(SeekFrom::End(-TRAILER_LENGTH))?;
    executable.seek(SeekFrom::Start(end.checked_sub(length).ok_or(io::ErrorKind::UnexpectedEof)?))?;
    let mut zip = ZipArchive::new(Cursor::new(read_all(executable.take(length))?))?;
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let path = entry.name()?.into_owned();
        files.push((path, read_all(entry)?));
    }
    let comment = String::from_utf8_lossy(zip.comment());
    let mut lines = comment.lines().map(str::to_owned);
    let path = lines.next().unwrap_or_default().into();
    Ok(GameOptions { path, config: lines.next(), limits: Default::default(), packed: Some(Files::in_memory(files)) })
}

fn read_all(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map(|_| bytes)
}
