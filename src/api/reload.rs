//! Reading a game's files, at first and again while it runs.

use std::path::PathBuf;
use std::rc::Rc;

use gimlet_diagnostics::{Diagnostic, Severity};
use gimlet_formats::{LoadOptions, Loaded, ReloadBase};
use gimlet_project::Files;
use gimlet_session::{Session, Status};

use super::{Error, ErrorKind, Game, Result};

/// What stands for the folder's name in a game that is read from memory.
pub(super) const NAME_IN_MEMORY: &str = "game";

/// How a game was first read.
pub(super) struct Source {
    /// Absent if it was read from memory.
    pub path: Option<PathBuf>,
    pub options: LoadOptions,
}

/// What a host should know of a reload that took effect.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reload {
    /// The errors of code that the reload ran, such as the statement that sets a new variable.
    pub errors: Vec<Error>,
    /// The changes that a running game does not follow, as phrases for people, such as "a path".
    pub needs_restart: Vec<String>,
}

/// Live reload.
impl Game {
    /// Reads the game again from the path that it was loaded from, and takes up what has changed: code, pictures, sounds,
    /// shaders and rooms. Instances and variables keep their values, and the host's built-ins and values stay valid.
    ///
    /// If anything fails to load or compile, that is the error, and the game is as it was. The game must have started, and
    /// not ended. Gimlet watches no files: the host chooses when to reload.
    pub fn reload(&mut self) -> Result<Reload> {
        let Some(path) = &self.source.path else {
            return Err(Error::usage("this game was read from memory, so give its files to `reload_from_memory`"));
        };
        let loaded = gimlet_formats::load_again(path, &self.source.options, &self.reload_base()?);
        self.apply_reload(loaded)
    }

    /// Does the same with files in memory, as [`load_game_from_memory`](crate::Builder::load_game_from_memory) takes them.
    /// They are all of the game's files, and not just those that have changed.
    ///
    /// ```
    /// let room = ("rooms/rm_a.toml", "size = [64, 64]\n[[layer]]\ninstance = [{ object = \"obj_a\" }]");
    /// let mut game = gimlet::Engine::builder().load_game_from_memory([room, ("objects/obj_a.gml", "#event step\nx += 1;")])?;
    /// game.step()?;
    /// game.reload_from_memory([room, ("objects/obj_a.gml", "#event step\nx += 10;")])?;
    /// game.step()?;
    /// assert_eq!(game.instances("obj_a")?[0].get::<f64>("x")?, 11.0);
    /// # Ok::<(), gimlet::Error>(())
    /// ```
    pub fn reload_from_memory(
        &mut self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Reload> {
        let base = self.reload_base()?;
        let loaded = gimlet_formats::load_files_again(in_memory(files), NAME_IN_MEMORY, &self.source.options, &base);
        self.apply_reload(loaded)
    }

    fn reload_base(&self) -> Result<ReloadBase> {
        let base = self.engine.with(|vm| {
            let session = Session::within(vm);
            Ok(match session.status()? {
                _ if !session.is_linked() => Err("it has not started: load it again instead"),
                Status::Ended(_) => Err("it has ended"),
                Status::Running => {
                    let (project, free_instance_id) = session.reload_base();
                    Ok(ReloadBase { project, free_instance_id })
                }
            })
        })?;
        base.map_err(|reason| Error::usage(format!("the game cannot be reloaded, as {reason}")))
    }

    fn apply_reload(&mut self, Loaded { project, diagnostics }: Loaded) -> Result<Reload> {
        let kind = if gimlet_diagnostics::has_errors(&diagnostics) { ErrorKind::Load } else { ErrorKind::Compile };
        let project = Rc::new(project);
        let (report, errors) = self.engine.with(|vm| {
            let report = Session::within(vm).reload(&project, diagnostics);
            let (errors, warnings): (Vec<Diagnostic>, Vec<_>) =
                report.problems.iter().cloned().partition(|problem| problem.severity == Severity::Error);
            // Their spans point into the new sources, which the VM has only if the reload was applied.
            if report.is_applied {
                warnings.iter().for_each(|warning| vm.report(warning));
            }
            Ok((report, errors))
        })?;
        if !report.is_applied {
            return Err(Error::from_diagnostics(kind, &errors, &project.sources));
        }
        let to_error = |error| Error::from_diagnostics(ErrorKind::Runtime, &[error], &project.sources);
        Ok(Reload {
            errors: errors.into_iter().map(to_error).collect(),
            needs_restart: report.needs_restart.into_iter().map(String::from).collect(),
        })
    }
}

pub(super) fn in_memory(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Files {
    Files::in_memory(files.into_iter().map(|(path, contents)| (path, contents.as_ref().to_vec())))
}
