//! Any GameMaker project gives errors, or a game that can be played and imported.
#![no_main]

use gimlet_formats::FolderContents;
use gimlet_fuzz::{is_project_file, play, read, unpack};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = unpack(input);
    if files.iter().any(|(path, _)| is_project_file(path))
        && let Some(project) = read(&files)
    {
        FolderContents::of(&project);
        play(files);
    }
});
