//! What the readers of both formats share: the files, the names of assets, the source text and the problems so far.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use gimlet_diagnostics::{Diagnostic, MOST_SUGGESTIONS, SourceMap, Span, abridge, has_errors};
use gimlet_project::{Asset, AssetId, AssetKind, File, Files, Limits, Project, SkipReason};
use indexmap::IndexMap;

use crate::{Loaded, ReloadBase};

pub(crate) struct Context {
    pub files: Files,
    pub limits: Limits,
    /// Filled in before any asset is read, so that assets can refer to each other.
    pub names: IndexMap<String, Asset>,
    /// The game's folder as the user wrote it.
    shown_root: PathBuf,
    sources: RefCell<SourceMap>,
    diagnostics: RefCell<Vec<Diagnostic>>,
    base: Option<ReloadBase>,
    /// The assets of the running game whose files are gone.
    gone: RefCell<HashSet<String>>,
}

impl Context {
    pub fn new(files: Files, shown_root: &Path, limits: Limits) -> Self {
        let shown_root = shown_root.components().filter(|part| *part != Component::CurDir).collect();
        let (names, sources, diagnostics, gone) = Default::default();
        Self { files, limits, names, shown_root, sources, diagnostics, base: None, gone }
    }

    /// Makes this a reload of a running game, if one is given.
    pub fn reloading(self, base: Option<&ReloadBase>) -> Self {
        let sources = base.map(|base| base.project.sources.reopened()).unwrap_or_default();
        Self { sources: sources.into(), base: base.cloned(), ..self }
    }

    /// The first sort key for assets of one kind. On a reload it keeps the running game's assets at their ids.
    pub fn rank(&self, name: &str) -> u32 {
        self.base.as_ref().map_or(0, |base| base.rank(name))
    }

    /// Records and returns the running game's assets whose files are gone. The reader must keep their ids, by reading an
    /// empty placeholder for each.
    pub fn find_gone(&self, exists: impl Fn(&str) -> bool) -> Vec<(String, AssetKind)> {
        let base = self.base.iter().flat_map(ReloadBase::assets);
        let gone = base.filter(|(name, asset)| asset.kind != AssetKind::AudioGroup && !exists(name));
        let gone: Vec<_> = gone.map(|(name, asset)| (name.to_owned(), asset.kind)).collect();
        self.gone.borrow_mut().extend(gone.iter().map(|(name, _)| name.clone()));
        gone
    }

    /// Reads one asset. Nothing is reported about a placeholder.
    pub fn read_asset<T>(&self, name: &str, read: impl FnOnce() -> T) -> T {
        let reported = self.diagnostics.borrow().len();
        let asset = read();
        if self.gone.borrow().contains(name) {
            self.diagnostics.borrow_mut().truncate(reported);
        }
        asset
    }

    pub fn finish(self, project: Project) -> Loaded {
        // These come first, as they are often the cause of the other problems.
        let skipped = self.files.skipped().into_iter().map(|(path, reason)| self.skipped_warning(&path, reason));
        self.diagnostics.borrow_mut().splice(..0, skipped);
        let project = Project { sources: self.sources.into_inner(), names: self.names, limits: self.limits, ..project };
        let mut loaded = Loaded { project, diagnostics: self.diagnostics.into_inner() };
        if let Some(base) = self.base.filter(|_| !has_errors(&loaded.diagnostics)) {
            base.finish_reload(&self.gone.into_inner(), &mut loaded);
        }
        abridge(&mut loaded.diagnostics);
        loaded
    }

    fn skipped_warning(&self, path: &str, reason: SkipReason) -> Diagnostic {
        let warning = Diagnostic::warning(format!("`{}` is left out, because {reason}", self.shown(path)));
        match reason {
            SkipReason::LinkLeavesGame => {
                warning.help("a game reads only its own folder: copy or move the files into it")
            }
            _ => warning,
        }
    }

    pub fn report(&self, problem: Diagnostic) {
        self.diagnostics.borrow_mut().push(problem);
    }

    /// Reports a problem with the known name that was probably meant.
    pub fn report_unknown<'a>(&self, problem: Diagnostic, name: &str, known: impl IntoIterator<Item = &'a str>) {
        let is_early = self.diagnostics.borrow().len() < MOST_SUGGESTIONS;
        self.report(if is_early { problem.suggest(name, known) } else { problem });
    }

    /// A path in the game, as messages give it.
    pub fn shown(&self, path: &str) -> String {
        self.shown_root.join(path).display().to_string()
    }

    /// Adds a file to the sources. One that cannot be read is reported, and counts as empty.
    pub fn source(&self, file: &File) -> Span {
        let text = file.read_text().map_err(|error| self.report(Diagnostic::error(error.to_string())));
        self.add_source(file.path(), text.unwrap_or_default(), 1)
    }

    /// Adds text that stands for what is at `line` of the file at `path`.
    pub fn add_source(&self, path: &str, text: impl Into<String>, line: usize) -> Span {
        let mut sources = self.sources.borrow_mut();
        let file = sources.add_excerpt(self.shown(path), text, line);
        sources.whole(file)
    }

    /// A span that holds `code`: the part of `place` that has this very text, or else a copy on the same line.
    pub fn code_at(&self, place: Span, code: &str) -> Span {
        if let Some(span) = self.find_in(place, code) {
            return span;
        }
        let mut sources = self.sources.borrow_mut();
        let location = sources.location(place);
        let (path, line) = (location.path.to_owned(), location.line);
        let file = sources.add_excerpt(path, code, line);
        sources.whole(file)
    }

    pub fn find_in(&self, place: Span, text: &str) -> Option<Span> {
        self.sources.borrow().slice(place).find(text).map(|start| part_of(place, start..start + text.len()))
    }

    /// The line of its file that a span starts on.
    pub fn line(&self, span: Span) -> usize {
        self.sources.borrow().location(span).line
    }

    pub fn text(&self, span: Span) -> String {
        self.sources.borrow().slice(span).to_owned()
    }

    pub fn id<Id: AssetId>(&self, name: &str) -> Option<Id> {
        self.names.get(name)?.id()
    }

    /// Like [`Context::id`], but reports a name that is not one of that kind.
    pub fn require<Id: AssetId>(&self, name: &str, place: Span) -> Option<Id> {
        let id = self.id(name);
        if id.is_none() {
            let message = match self.names.get(name) {
                Some(other) => format!("`{name}` is {}, not {}", other.kind.a_noun(), Id::KIND.a_noun()),
                None => format!("there is no {} called `{name}`", Id::KIND.noun()),
            };
            let known = self.names.iter().filter(|(_, asset)| asset.kind == Id::KIND).map(|(name, _)| name.as_str());
            self.report_unknown(Diagnostic::error(message).at(place), name, known);
        }
        id
    }
}

/// A range of bytes, counted from the start of `whole`.
pub(crate) fn part_of(whole: Span, range: Range<usize>) -> Span {
    let start = whole.start as usize;
    Span::new(whole.file, start + range.start..start + range.end)
}
