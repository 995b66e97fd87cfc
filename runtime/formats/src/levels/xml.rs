//! Reading XML, with a place for every problem.

use std::ops::RangeInclusive;
use std::str::FromStr;

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::File;
use roxmltree::{Document, Node, ParsingOptions};

use crate::context::{Context, part_of};

/// The parser recurses, and so do the readers of groups and properties.
const DEEPEST: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub context: &'a Context,
    pub file: &'a File,
    pub span: Span,
    node: Node<'a, 'a>,
}

/// Reads a whole file. If it is not XML, that is reported.
pub(super) fn read<T>(context: &Context, file: &File, read: impl FnOnce(Tag) -> T) -> Option<T> {
    let whole = context.source(file);
    let text = context.text(whole);
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let parsed = if depth(&text) > DEEPEST {
        Err((1, "its tags are nested too deeply".to_owned()))
    } else {
        Document::parse_with_options(&text, options).map_err(|error| (error.pos().row, error.to_string()))
    };
    match parsed {
        Ok(document) => {
            Some(read(Tag { context, file, span: whole, node: document.root() }.child(document.root_element())))
        }
        Err((line, cause)) => {
            let start = text.split_inclusive('\n').take((line as usize).saturating_sub(1)).map(str::len).sum();
            context
                .report(Diagnostic::error(format!("this file is damaged: {cause}")).at(part_of(whole, start..start)));
            None
        }
    }
}

/// How deeply the tags of a text nest.
fn depth(text: &str) -> usize {
    let tags = text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!']) && !tag.trim_end().ends_with("/>"));
    let depths = tags.scan(0_usize, |depth, tag| {
        *depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { *depth + 1 };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

impl<'a> Tag<'a> {
    fn child(self, node: Node<'a, 'a>) -> Self {
        Self { span: Span::new(self.span.file, node.range()), node, ..self }
    }

    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| self.child(node))
    }

    pub fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn first(self, name: &'static str) -> Option<Self> {
        self.all(name).next()
    }

    /// The text between its start and its end.
    pub fn content(self) -> &'a str {
        self.node.text().unwrap_or_default()
    }

    /// An attribute that is there and not empty.
    pub fn text(self, attribute: &str) -> Option<&'a str> {
        self.node.attribute(attribute).filter(|text| !text.is_empty())
    }

    pub fn number(self, attribute: &str, default: f32) -> f32 {
        self.parse(attribute, f32::MIN..=f32::MAX, "a number").unwrap_or(default)
    }

    pub fn whole(self, attribute: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.parse(attribute, range, &wanted)
    }

    /// Two whole numbers that must be there.
    pub fn size(self, attributes: [&str; 2], range: RangeInclusive<u32>) -> Option<[u32; 2]> {
        if let Some(missing) = attributes.iter().find(|attribute| self.text(attribute).is_none()) {
            return self.fail(format!("this needs a `{missing}`"));
        }
        Some([self.whole(attributes[0], range.clone())?, self.whole(attributes[1], range)?])
    }

    pub fn fail<T>(self, message: impl Into<String>) -> Option<T> {
        self.context.report(Diagnostic::error(message).at(self.span));
        None
    }

    pub fn leave_out(self, what: &str) {
        super::leave_out(self.context, what, self.span);
    }

    fn parse<T: FromStr + PartialOrd>(self, attribute: &str, range: RangeInclusive<T>, wanted: &str) -> Option<T> {
        let number = self.text(attribute)?.parse().ok().filter(|number| range.contains(number));
        number.or_else(|| self.fail(format!("`{attribute}` must be {wanted}")))
    }
}
