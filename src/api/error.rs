//! Errors as the host sees them: plain data that outlives its engine.

use std::error::Error as StdError;
use std::fmt;
use std::sync::Arc;

use gimlet_diagnostics::{Diagnostic, Severity, SourceMap, Span, Style};

/// What most of the API returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Anything that went wrong in loading, compiling or running GML. The engine is still usable after it.
///
/// It displays as one line, with its place. [`report`](Self::report) has the rest.
///
/// ```
/// let engine = gimlet::Engine::new();
/// let script = engine.compile("mod.gml", "var lives = 3;\nlives.count = 2;");
/// let error = script.and_then(|script| script.run::<()>()).unwrap_err();
/// assert_eq!(error.location().unwrap().file, "mod.gml");
/// eprintln!("{}", error.report());
/// ```
#[derive(Clone)]
pub struct Error(Arc<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    location: Option<Location>,
    stack: Vec<StackFrame>,
    report: Option<String>,
    source: Option<Arc<dyn StdError + Send + Sync>>,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A game's files are missing or wrong.
    Load,
    /// Code did not compile, so none of it ran.
    Compile,
    /// A script made a mistake, or a host function failed. GML's `catch` sees these.
    Runtime,
    /// A script used `throw`, and nothing caught it.
    Thrown,
    /// A running script passed one of its [`Limits`](crate::Limits). It cannot catch that.
    Limit,
    /// A host function panicked, or Gimlet itself did while a script ran. Scripts cannot catch that either.
    Panic,
    /// A value is not of the type that the host asked for.
    Conversion,
    /// The host made a mistake, such as giving one engine a value of another.
    Usage,
    /// There is no usable OpenGL, or its driver failed.
    Graphics,
}

/// A place in source code.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The file's path, or the name that was given to [`Engine::compile`](crate::Engine::compile).
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

/// One of the calls that led to an error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StackFrame {
    /// The name of the function, event or script.
    pub function: String,
    /// How far it had got.
    pub location: Location,
}

/// The cause of an error that stands for a panic.
#[derive(Debug, thiserror::Error)]
#[error("the host panicked: {0}")]
pub(super) struct Panicked(pub(super) String);

impl Panicked {
    fn is_behind(cause: &(dyn StdError + Send + Sync + 'static)) -> bool {
        let cause = cause.downcast_ref().and_then(std::io::Error::get_ref).unwrap_or(cause);
        cause.is::<Self>() || cause.is::<gimlet_vm::InternalPanic>()
    }
}

impl Error {
    /// An error of the host's own, for a host function or a conversion to return.
    pub fn new(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Runtime, message)
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, without its place. The wording is for people, and may change.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it went wrong, if that was in a file or a script.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// The calls that were running, innermost first. The middle of a very deep stack is left out.
    pub fn stack(&self) -> &[StackFrame] {
        &self.0.stack
    }

    /// All that the `gimlet` command would print: the source line, any suggestion and the stack. If loading or compiling
    /// found several errors, it has every one.
    pub fn report(&self) -> &str {
        self.0.report.as_deref().unwrap_or(&self.0.message)
    }

    pub(super) fn of_kind(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Arc::new(Details { kind, message, location: None, stack: Vec::new(), report: None, source: None }))
    }

    pub(super) fn usage(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Usage, message)
    }

    /// The errors among some diagnostics, as one.
    pub(super) fn from_diagnostics(kind: ErrorKind, problems: &[Diagnostic], sources: &SourceMap) -> Self {
        let errors: Vec<_> = problems.iter().filter(|problem| problem.severity == Severity::Error).collect();
        let reports: Vec<_> = errors.iter().map(|error| error.render(sources, Style::Plain)).collect();
        Self(Arc::new(Details {
            kind,
            message: errors.first().map(|error| error.message.clone()).unwrap_or_default(),
            location: errors.first().and_then(|error| error.span).map(|span| Location::of(span, sources)),
            stack: Vec::new(),
            report: Some(reports.join("\n\n")),
            source: None,
        }))
    }

    pub(super) fn from_vm(error: &gimlet_vm::Error, sources: &SourceMap) -> Self {
        let source = error.cause().cloned();
        let kind = match error.kind() {
            _ if source.as_deref().is_some_and(Panicked::is_behind) => ErrorKind::Panic,
            gimlet_vm::ErrorKind::Runtime => ErrorKind::Runtime,
            gimlet_vm::ErrorKind::Thrown(_) => ErrorKind::Thrown,
            gimlet_vm::ErrorKind::Fatal => ErrorKind::Limit,
        };
        let frame = |line: &gimlet_vm::TraceLine| StackFrame {
            function: line.function.clone(),
            location: Location::of(line.span, sources),
        };
        let Self(details) = Self::from_diagnostics(kind, &[error.to_diagnostic(sources)], sources);
        let stack = error.trace().iter().map(frame).collect();
        Self(Arc::new(Details { stack, source, ..Arc::unwrap_or_clone(details) }))
    }

    /// Takes any error that a host function returns.
    pub(super) fn from_host(error: Box<dyn StdError + Send + Sync>) -> Self {
        error.downcast::<Self>().map(|ours| *ours).unwrap_or_else(|theirs| {
            let Self(details) = Self::new(theirs.to_string());
            Self(Arc::new(Details { source: Some(theirs.into()), ..Arc::unwrap_or_clone(details) }))
        })
    }

    /// The error to raise in the script that called the host.
    pub(super) fn to_vm(&self) -> gimlet_vm::Error {
        let error = match self.kind() {
            ErrorKind::Limit => gimlet_vm::Error::fatal(self.to_string()),
            _ => gimlet_vm::Error::new(self.to_string()),
        };
        self.0.source.iter().cloned().fold(error, gimlet_vm::Error::caused_by)
    }

    /// Says which part of a value could not be converted.
    pub(super) fn within(self, part: impl fmt::Display) -> Self {
        if self.kind() == ErrorKind::Conversion { Self::of_kind(self.kind(), format!("{part}: {self}")) } else { self }
    }

    /// Whether this is a clone of the other.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        f.write_str(self.message())
    }
}

/// Writes the [report](Error::report), so that `unwrap` and `main` show it.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}\n{}", self.kind(), self.report())
    }
}

impl StdError for Error {
    /// The error that a host function returned, if that is what stopped the script.
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

impl Location {
    fn of(span: Span, sources: &SourceMap) -> Self {
        let gimlet_diagnostics::Location { path, line, column } = sources.location(span);
        Self { file: path.to_owned(), line, column }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
