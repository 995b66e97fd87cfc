//! Reading and writing both formats, from files in memory.

mod dialect;
mod folder;
mod gmx;
mod on_disk;
mod yyp;

use gimlet_formats::{LoadOptions, Loaded, load_files};
use gimlet_project::Files;

fn load(files: &[(&str, &str)]) -> Loaded {
    let files = Files::in_memory(files.iter().map(|(path, text)| (path, text.as_bytes())));
    load_files(files, "game", &LoadOptions::default())
}

/// Each problem as `place: message (help)`.
fn problems(loaded: &Loaded) -> Vec<String> {
    let describe = |problem: &gimlet_diagnostics::Diagnostic| {
        let place = problem.span.map(|span| format!("{}: ", loaded.project.sources.location(span)));
        let help = problem.help.as_ref().map(|help| format!(" ({help})"));
        format!("{}{}{}", place.unwrap_or_default(), problem.message, help.unwrap_or_default())
    };
    loaded.diagnostics.iter().map(describe).collect()
}
