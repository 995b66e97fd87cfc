//! Any project from Studio 1.4 gives errors, or a game that can be played and imported.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| gimlet_fuzz::try_project(input, ".project.gmx"));
