//! The ways in: a path on disk, a set of files, or one script.

use std::fs;
use std::path::Path;

use gimlet_diagnostics::Diagnostic;

use crate::context::Context;
use crate::{FileError, Files, Project, Script, decode_text, folder, link};

#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Chooses among `#macro Configuration:NAME` definitions. The default is `Default`.
    pub configuration: Option<String>,
}

/// A game, and every problem that was found in reading it.
///
/// After an error the description is still consistent, with stand-ins for what could not be read. It is then fit for
/// compiling, to find more problems, but not for playing.
#[derive(Debug)]
pub struct Loaded {
    pub project: Project,
    /// Their spans point into `project.sources`.
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads a game folder, a `.yyp` file, or a folder that holds one. Messages give paths that start as `path` does.
pub fn load(path: &Path, options: &LoadOptions) -> Loaded {
    let files = match Files::on_disk(path) {
        Ok(files) => files,
        Err(error) => return Loaded::failure(Diagnostic::error(error.to_string())),
    };
    let name = files.root().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
    read(Context::new(files, path), &name, options)
}

/// Reads a game of either format from files that may be in memory. `name` stands for the name of its folder.
pub fn load_files(files: Files, name: &str, options: &LoadOptions) -> Loaded {
    read(Context::new(files, Path::new("")), name, options)
}

/// Reads a lone `.gml` file as a game with one script, no rooms and no named assets.
pub fn load_script(path: &Path) -> Loaded {
    let shown = path.display().to_string();
    let text = match fs::read(path) {
        Ok(bytes) => decode_text(&bytes),
        Err(cause) => return Loaded::failure(Diagnostic::error(FileError { path: shown, cause }.to_string())),
    };
    let mut project = Project::new(path.file_stem().unwrap_or_default().to_string_lossy());
    let file = project.sources.add(shown, text);
    project.scripts.push(Script { name: project.name.clone(), code: project.sources.whole(file) });
    Loaded { project, diagnostics: Vec::new() }
}

fn read(mut context: Context, name: &str, options: &LoadOptions) -> Loaded {
    let mut project = folder::read(&mut context, name, options);
    link::link(&context, &mut project);
    context.finish(project)
}

impl Loaded {
    fn failure(problem: Diagnostic) -> Self {
        Self { project: Project::new(""), diagnostics: vec![problem] }
    }
}
