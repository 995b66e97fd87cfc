//! Cutting a file into sections that each start with a line such as `#event step`.

use gimlet_diagnostics::{Diagnostic, Span};

use crate::context::{Context, part_of};
use crate::gml;

pub(super) struct Section {
    /// Without any spaces round its colon.
    pub name: String,
    pub name_place: Span,
    /// The whole line after the marker.
    pub heading: String,
    pub body: Span,
}

/// `example` is a name that messages can show after `marker`.
pub(super) fn split(context: &Context, file: Span, marker: &str, example: &str) -> Vec<Section> {
    let text = context.text(file);
    let mut sections = Vec::<Section>::new();
    let mut preamble = text.as_str();
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let Some(heading) = after_marker(line, marker) else { continue };
        match sections.last_mut() {
            Some(previous) => previous.body.end = part_of(file, start..start).end,
            None => preamble = &text[..start],
        }
        let heading = heading.trim_start_matches(|next: char| next.is_whitespace() && next != '\n');
        let name = &heading[..name_length(heading)];
        let name_start = end - heading.len();
        sections.push(Section {
            name: name.split_whitespace().collect(),
            name_place: part_of(file, name_start..name_start + name.len()),
            heading: heading.to_owned(),
            body: part_of(file, end..text.len()),
        });
    }
    let stray = gml::skip_blank(preamble);
    if !stray.is_empty() {
        let place = part_of(file, preamble.len() - stray.len()..preamble.trim_end().len());
        let problem = Diagnostic::error(format!("this code comes before any `{marker}` line, so nothing would run it"));
        context.report(problem.at(place).help(format!("put a line such as `{marker} {example}` above it")));
    }
    sections
}

/// The rest of a line that starts a section.
pub(crate) fn after_marker<'a>(line: &'a str, marker: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start().split_at_checked(marker.len())?;
    (start.eq_ignore_ascii_case(marker) && gml::word_length(rest) == 0).then_some(rest)
}

/// A name is a word, and a second one if a colon follows. The rest of the line is a description.
fn name_length(heading: &str) -> usize {
    let word = |text: &str| text.find(|next: char| next.is_whitespace() || ":;/".contains(next)).unwrap_or(text.len());
    let first = word(heading);
    match heading[first..].trim_start().strip_prefix(':').map(str::trim_start) {
        Some(argument) if !argument.is_empty() => heading.len() - argument.len() + word(argument),
        _ => first,
    }
}
