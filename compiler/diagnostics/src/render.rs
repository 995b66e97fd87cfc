//! A diagnostic as text for a terminal.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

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
        let mut groups = Vec::new();
        let main = Group::with_title(level.primary_title(self.message.as_str()));
        let main = self.span.into_iter().fold(main, |main, span| with_line(main, sources, span, &mut groups));
        groups.push(
            main.elements(self.help.iter().map(|help| Level::HELP.message(help.as_str())))
                .elements(self.notes.iter().map(|note| Level::NOTE.message(note.as_str()))),
        );
        for (span, remark) in &self.related {
            let related = Group::with_title(Level::NOTE.secondary_title(remark.as_str()));
            let related = with_line(related, sources, *span, &mut groups);
            groups.push(related);
        }
        let renderer = match style {
            Style::Plain => Renderer::plain(),
            Style::Coloured => Renderer::styled(),
        };
        renderer.render(&groups)
    }
}

/// Adds a place and its line to a group. For a long line, that group is `finished` and another takes over.
fn with_line<'a>(group: Group<'a>, sources: &'a SourceMap, span: Span, finished: &mut Vec<Group<'a>>) -> Group<'a> {
    let (location, (line, range)) = (sources.location(span), sources.first_line(span));
    let marked =
        |text, range| Snippet::source(text).line_start(location.line).annotation(AnnotationKind::Primary.span(range));
    if line.len() <= LONGEST_LINE {
        return group.element(marked(line, range).path(location.path));
    }
    let start = line.floor_char_boundary(range.start.saturating_sub(LONGEST_LINE / 2));
    let part = &line[start..line.floor_char_boundary(start + LONGEST_LINE)];
    // A snippet would count the column from the start of the part.
    finished.push(group.element(Origin::path(location.path).line(location.line).char_column(location.column)));
    Group::with_level(Level::ERROR).element(marked(part, range.start - start..part.len().min(range.end - start)))
}
