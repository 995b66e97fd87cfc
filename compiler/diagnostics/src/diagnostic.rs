//! One problem, with its place and whatever helps to fix it.

use crate::{Span, nearest};

/// Nobody reads further than this, and each report takes time to lay out.
const MOST_OF_A_SEVERITY: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// Absent when the problem has no place in a text file. The message then names the file.
    pub span: Option<Span>,
    /// Other places that bear on the problem, each with a remark.
    pub related: Vec<(Span, String)>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), span: None, related: Vec::new(), notes: Vec::new(), help: None }
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    pub fn related(mut self, span: Span, remark: impl Into<String>) -> Self {
        self.related.push((span, remark.into()));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the known name nearest to a misspelt one, if any is near.
    pub fn suggest<'a>(self, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(wrong, known) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

/// Cuts a flood of errors short, and one of warnings, and says how many were left out.
pub fn abridge(diagnostics: &mut Vec<Diagnostic>) {
    for (severity, plural) in [(Severity::Error, "errors"), (Severity::Warning, "warnings")] {
        let mut count = 0;
        diagnostics.retain(|diagnostic| {
            count += usize::from(diagnostic.severity == severity);
            diagnostic.severity != severity || count <= MOST_OF_A_SEVERITY
        });
        if count > MOST_OF_A_SEVERITY
            && let Some(last) = diagnostics.iter_mut().rfind(|diagnostic| diagnostic.severity == severity)
        {
            last.notes.push(format!("only {MOST_OF_A_SEVERITY} of {count} {plural} are shown"));
        }
    }
}
