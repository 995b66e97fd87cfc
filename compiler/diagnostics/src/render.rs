//! A diagnostic as text for a terminal.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Diagnostic, Severity, SourceMap, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Coloured,
}

impl Diagnostic {
    /// The report, with `file:line:column` and the source line. It has no final newline.
    pub fn render(&self, sources: &SourceMap, style: Style) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let main = Group::with_title(level.primary_title(self.message.as_str()))
            .elements(self.span.map(|span| snippet(sources, span)))
            .elements(self.help.iter().map(|help| Level::HELP.message(help.as_str())))
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note.as_str())));
        let related = self
            .related
            .iter()
            .map(|(span, remark)| Level::NOTE.secondary_title(remark.as_str()).element(snippet(sources, *span)));
        let renderer = match style {
            Style::Plain => Renderer::plain(),
            Style::Coloured => Renderer::styled(),
        };
        renderer.render(&std::iter::once(main).chain(related).collect::<Vec<_>>())
    }
}

fn snippet(sources: &SourceMap, span: Span) -> Snippet<'_, Annotation<'_>> {
    let location = sources.location(span);
    let (line, range) = sources.first_line(span);
    Snippet::source(line).path(location.path).line_start(location.line).annotation(AnnotationKind::Primary.span(range))
}
