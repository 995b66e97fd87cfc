//! Reading a running game's files again, and telling the author what came of it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use gimlet_diagnostics::{Diagnostic, Severity, SourceMap, Style};
use gimlet_formats::{LoadOptions, Loaded, ReloadBase};
use gimlet_session::{ReloadReport, Session};

use crate::cli::arguments::GameOptions;
use crate::cli::terminal;

/// One mistake often brings more, and each instance may meet the same one.
const ERRORS_SHOWN: usize = 3;

pub struct Reloader {
    path: PathBuf,
    options: LoadOptions,
    /// The messages of the warnings that the last reload had.
    warnings: HashSet<String>,
}

pub struct Outcome {
    pub is_applied: bool,
    /// The errors, as text to show over the game. Standard error has had them.
    pub complaint: Option<String>,
}

impl Reloader {
    pub fn new(game: &GameOptions) -> Self {
        Self { path: game.path.clone(), options: game.load_options(), warnings: HashSet::new() }
    }

    pub fn reload(&mut self, session: &mut Session) -> Outcome {
        let (project, free_instance_id) = session.reload_base();
        let running = ReloadBase { project, free_instance_id };
        let Loaded { project, diagnostics } = gimlet_formats::load_again(&self.path, &self.options, &running);
        let new = Rc::new(project);
        let ReloadReport { is_applied, mut problems, needs_restart, analysis } = session.reload(&new, diagnostics);

        if let Some(analysis) = &analysis {
            problems.extend(gimlet_lints::find(&new, analysis));
            self.report_new_warnings(&problems, &new.sources);
        }
        problems.retain(|problem| problem.severity == Severity::Error);
        problems.dedup_by(|one, other| (one.span, &one.message) == (other.span, &other.message));
        problems.truncate(ERRORS_SHOWN);
        problems.iter().for_each(|problem| terminal::report(problem, &new.sources));
        needs_restart.iter().for_each(|what| terminal::say(&format!("note: a change to {what} needs a restart")));
        terminal::say(if is_applied { "note: reloaded" } else { "note: not reloaded, so the game is as it was" });
        let reports: Vec<_> = problems.iter().map(|problem| problem.render(&new.sources, Style::Plain)).collect();
        Outcome { is_applied, complaint: (!reports.is_empty()).then(|| reports.join("\n")) }
    }

    /// A warning is not repeated at every save.
    fn report_new_warnings(&mut self, problems: &[Diagnostic], sources: &SourceMap) {
        let warnings = || problems.iter().filter(|problem| problem.severity == Severity::Warning);
        let new = warnings().filter(|warning| !self.warnings.contains(&warning.message));
        new.for_each(|warning| terminal::report(warning, sources));
        self.warnings = warnings().map(|warning| warning.message.clone()).collect();
    }
}
