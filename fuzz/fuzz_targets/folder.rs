//! Any game folder gives errors, or a game that can be played.
#![no_main]

use gimlet_fuzz::{is_project_file, play, read, unpack};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files: Vec<_> = unpack(input).into_iter().filter(|(path, _)| !is_project_file(path)).collect();
    if read(&files).is_some() {
        play(files);
    }
});
