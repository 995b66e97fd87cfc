//! A part of one of Tiled's files, which hold the same things as XML or as JSON.

use std::ops::RangeInclusive;

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{Color, File};

use crate::context::Context;
use crate::levels::{leave_out, parse_color};
use crate::xml::{self, Tag};
use crate::yyp::json::{self, Node};

#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Xml(Tag<'a>),
    Json(Node<'a>),
}

/// Reads a whole file. One that is damaged is reported.
pub(super) fn read<T>(context: &Context, file: &File, read: impl FnOnce(Part) -> Option<T>) -> Option<T> {
    match file.extension().as_str() {
        "tmj" | "tsj" | "tj" | "json" => {
            json::read(context, file, |root| root.exists().then(|| read(Part::Json(root))))
        }
        _ => xml::read(context, file, |root| read(Part::Xml(root))),
    }?
}

impl<'a> Part<'a> {
    pub fn context(self) -> &'a Context {
        match self {
            Self::Xml(tag) => tag.context,
            Self::Json(node) => node.context,
        }
    }

    pub fn file(self) -> &'a File {
        match self {
            Self::Xml(tag) => tag.file,
            Self::Json(node) => node.file,
        }
    }

    pub fn span(self) -> Span {
        match self {
            Self::Xml(tag) => tag.span,
            Self::Json(node) => node.span,
        }
    }

    /// The children that are tags called `tag`, or the items of the list at `key`.
    pub fn list(self, tag: &'static str, key: &str) -> Vec<Self> {
        match self {
            Self::Xml(parent) => parent.all(tag).map(Self::Xml).collect(),
            Self::Json(node) => node.get(key).items().map(Self::Json).collect(),
        }
    }

    /// The same for a list that XML wraps in a tag called `key`.
    pub fn wrapped_list(self, tag: &'static str, key: &'static str) -> Vec<Self> {
        match self {
            Self::Xml(_) => self.child(key).map_or(Vec::new(), |wrapper| wrapper.list(tag, key)),
            Self::Json(_) => self.list(tag, key),
        }
    }

    pub fn child(self, name: &'static str) -> Option<Self> {
        match self {
            Self::Xml(tag) => tag.first(name).map(Self::Xml),
            Self::Json(node) => Some(node.get(name)).filter(|child| child.exists()).map(Self::Json),
        }
    }

    /// The layers of a map or a group, back to front, each with JSON's word for its kind.
    pub fn layers(self) -> Vec<(&'a str, Self)> {
        match self {
            Self::Xml(group) => {
                let kind = |tag: Tag<'a>| match tag.name() {
                    "layer" => Some("tilelayer"),
                    name @ ("objectgroup" | "imagelayer" | "group") => Some(name),
                    _ => None,
                };
                group.children().filter_map(|tag| Some((kind(tag)?, Self::Xml(tag)))).collect()
            }
            Self::Json(group) => {
                group.get("layers").items().map(|it| (it.get("type").text(), Self::Json(it))).collect()
            }
        }
    }

    /// Text that is there and not empty.
    pub fn text(self, key: &str) -> Option<&'a str> {
        match self {
            Self::Xml(tag) => tag.text(key),
            Self::Json(node) => Some(node.get(key).text()).filter(|text| !text.is_empty()),
        }
    }

    pub fn color(self, key: &str) -> Option<Color> {
        self.text(key).and_then(parse_color)
    }

    /// A number that is there. Anything else there is reported.
    pub fn number(self, key: &str) -> Option<f32> {
        self.parse(key, "a number", |number| Some(number as f32).filter(|number| number.is_finite()))
    }

    pub fn flag(self, key: &str) -> Option<bool> {
        self.number(key).map(|number| number != 0.0)
    }

    pub fn point(self, keys: [&str; 2], default: f32) -> [f32; 2] {
        keys.map(|key| self.number(key).unwrap_or(default))
    }

    pub fn whole<T: Copy + Into<i64> + TryFrom<i64>>(self, key: &str, range: RangeInclusive<T>) -> Option<T> {
        let (least, most): (i64, i64) = ((*range.start()).into(), (*range.end()).into());
        self.parse(key, format_args!("a whole number from {least} to {most}"), |number| {
            let is_valid = number.fract() == 0.0 && (least..=most).contains(&(number as i64));
            T::try_from(number as i64).ok().filter(|_| is_valid)
        })
    }

    /// Two whole numbers that must be there.
    pub fn size(self, keys: [&str; 2], range: RangeInclusive<u32>) -> Option<[u32; 2]> {
        if let Some(missing) = keys.iter().find(|key| !self.has(key)) {
            return self.fail(format!("this needs a `{missing}`"));
        }
        Some([self.whole(keys[0], range.clone())?, self.whole(keys[1], range)?])
    }

    pub fn fail<T>(self, message: impl Into<String>) -> Option<T> {
        self.context().report(Diagnostic::error(message).at(self.span()));
        None
    }

    pub fn leave_out(self, what: &str) {
        leave_out(self.context(), what, self.span());
    }

    fn has(self, key: &str) -> bool {
        match self {
            Self::Xml(tag) => tag.text(key).is_some(),
            Self::Json(node) => node.get(key).exists(),
        }
    }

    fn parse<T>(self, key: &str, wanted: impl std::fmt::Display, accept: impl FnOnce(f64) -> Option<T>) -> Option<T> {
        let number = match self {
            _ if !self.has(key) => return None,
            Self::Xml(tag) => tag.text(key).and_then(|text| text.parse().ok()),
            Self::Json(node) => node.get(key).as_number(),
        };
        number.and_then(accept).or_else(|| self.fail(format!("`{key}` must be {wanted}")))
    }
}
