//! What the fuzz targets share.

use std::time::Duration;

use gimlet::{Builder, Engine, Limits};
use gimlet_diagnostics::{Style, has_errors};
use gimlet_formats::{FolderContents, LoadOptions, Loaded};
use gimlet_project::{Files, Project};

/// In an input that is a whole game, this comes before each file's path. The contents start on the next line.
const FILE_MARK: &[u8] = b"\n=== ";
const FRAMES: usize = 3;
const PICTURE_SIDE: u32 = 512;

/// Limits that keep each input quick and small.
pub fn limits() -> Limits {
    Limits::default()
        .memory(16 << 20)
        .time(Some(Duration::from_secs(2)))
        .picture_side(PICTURE_SIDE)
        .macro_expansion(20_000)
}

/// Settings under which a game is silent, and can reach no file but its own.
pub fn builder() -> Builder {
    Engine::builder().seed(1).on_print(|_| {}).on_warning(|_| {})
}

/// The paths and contents of the files in an input.
pub fn unpack(input: &[u8]) -> Vec<(String, &[u8])> {
    let starts: Vec<_> = memchr::memmem::find_iter(input, FILE_MARK).chain([input.len()]).collect();
    let file = |bounds: &[usize]| {
        let part = &input[bounds[0] + FILE_MARK.len()..bounds[1]];
        let (path, contents) = part.split_at(memchr::memchr(b'\n', part)?);
        Some((String::from_utf8_lossy(path).into_owned(), &contents[1..]))
    };
    starts.windows(2).filter_map(file).collect()
}

/// A game's description, if it has no errors. That takes far less time than making an engine to find out.
pub fn read(files: &[(String, &[u8])]) -> Option<Project> {
    let mut options = LoadOptions::default();
    options.limits.picture_side = PICTURE_SIDE;
    let files = Files::in_memory(files.iter().cloned());
    let Loaded { project, diagnostics } = gimlet_formats::load_files(files, "fuzz", &options);
    diagnostics.iter().take(3).for_each(|problem| _ = problem.render(&project.sources, Style::Plain));
    (!has_errors(&diagnostics)).then_some(project)
}

/// Compiles a game and, if it has no errors, plays its first frames. An error in one does not stop the next.
pub fn play(files: Vec<(String, &[u8])>) {
    let builder = builder().limits(limits().steps(Some(2000)));
    let Ok(mut game) = builder.load_game_from_memory(files) else { return };
    if game.start().is_ok() {
        (0..FRAMES).for_each(|_| _ = game.step());
        _ = game.end();
    }
}

pub fn is_project_file(path: &str) -> bool {
    [".yyp", ".project.gmx"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending))
}

/// Reads, imports and plays an input, if it has a project file whose name has this ending.
pub fn try_project(input: &[u8], ending: &str) {
    let files = unpack(input);
    if files.iter().any(|(path, _)| path.ends_with(ending))
        && let Some(project) = read(&files)
    {
        FolderContents::of(&project);
        play(files);
    }
}
