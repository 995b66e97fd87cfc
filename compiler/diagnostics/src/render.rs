//! A diagnostic as text for a terminal.

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use crate::{Diagnostic, Severity, SourceMap, Span};

/// Laying out a line takes time in proportion to its length, so only this many bytes of a longer one are used.
const LONGEST_LINE: usize = 1000;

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
            .elements(self.span.into_iter().flat_map(|span| excerpt(sources, span)))
            .elements(self.help.iter().map(|help| Level::HELP.message(help.as_str())))
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note.as_str())));
        let related = self
            .related
            .iter()
            .map(|(span, remark)| Level::NOTE.secondary_title(remark.as_str()).elements(excerpt(sources, *span)));
        let renderer = match style {
            Style::Plain => Renderer::plain(),
            Style::Coloured => Renderer::styled(),
        };
        renderer.render(&std::iter::once(main).chain(related).collect::<Vec<_>>())
    }
}

fn excerpt(sources: &SourceMap, span: Span) -> Vec<Element<'_>> {
    let (location, (line, range)) = (sources.location(span), sources.first_line(span));
    let marked =
        |text, range| Snippet::source(text).line_start(location.line).annotation(AnnotationKind::Primary.span(range));
    if line.len() <= LONGEST_LINE {
        return vec![marked(line, range).path(location.path).into()];
    }
    let start = line.floor_char_boundary(range.start.saturating_sub(LONGEST_LINE / 2));
    let part = &line[start..line.floor_char_boundary(start + LONGEST_LINE)];
    // A snippet would count the column from the start of the part.
    let origin = Origin::path(location.path).line(location.line).char_column(location.column);
    vec![origin.into(), marked(part, range.start - start..part.len().min(range.end - start)).into()]
}
