//! Any GameMaker project gives errors, or a game that can be played and imported.
#![no_main]

use gimlet_diagnostics::has_errors;
use gimlet_fuzz::{is_project_file, play, unpack};
use gimlet_project::{Files, FolderContents, Limits, LoadOptions};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = unpack(input);
    if !files.iter().any(|(path, _)| is_project_file(path)) {
        return;
    }
    let options = LoadOptions { limits: Limits { picture_side: 512, ..Limits::default() }, ..LoadOptions::default() };
    let loaded = gimlet_project::load_files(Files::in_memory(files.clone()), "fuzz", &options);
    if !has_errors(&loaded.diagnostics) {
        FolderContents::of(&loaded.project);
    }
    play(files);
});
