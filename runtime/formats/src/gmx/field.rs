//! One value of a tag. The format keeps some in attributes and some in child tags.

use std::ops::RangeInclusive;

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{AssetId, Color};

use super::manifest::Category;
use crate::xml::Tag;

/// What stands in place of an asset's name where none is chosen. The editor writes `self` for an object's -1.
const NO_ASSET: [&str; 4] = ["", "<undefined>", "-1", "self"];

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    tag: Tag<'a>,
    /// Empty if the value is absent.
    pub text: &'a str,
}

impl<'a> Tag<'a> {
    pub(super) fn field(self, name: &str) -> Field<'a> {
        match (self.text(name), self.children().find(|child| child.name() == name)) {
            (None, Some(child)) => child.value(),
            (text, _) => Field { tag: self, text: text.unwrap_or_default() },
        }
    }

    /// Its own content.
    pub(super) fn value(self) -> Field<'a> {
        Field { tag: self, text: self.content() }
    }

    pub(super) fn point(self, names: [&str; 2]) -> [f32; 2] {
        names.map(|name| self.field(name).number_or(0.0))
    }

    /// The tags in one of its children, such as each `frame` in `frames`.
    pub(super) fn list(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.all(name).flat_map(Self::children)
    }

    pub(super) fn warn(self, message: impl Into<String>) {
        self.context.report(Diagnostic::warning(message).at(self.span));
    }
}

impl<'a> Field<'a> {
    /// Each part of a list with commas.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.text.split(',').map(move |text| Self { text, ..self })
    }

    fn as_number(self) -> Option<f64> {
        let text = Some(self.text.trim()).filter(|text| !text.is_empty())?;
        // The editor writes fractions in the way of the computer's region, so some have a decimal comma.
        let number = text.replace(',', ".").parse().ok().filter(|&number: &f64| (number as f32).is_finite());
        number.or_else(|| self.tag.fail(format!("expected a number, but found `{text:.40}`")))
    }

    pub fn number_or(self, default: f32) -> f32 {
        self.as_number().map_or(default, |number| number as f32)
    }

    pub fn integer(self) -> i64 {
        self.as_number().unwrap_or(0.0) as i64
    }

    /// The nearest whole number in a range.
    pub fn within<T: Copy + Into<i64> + TryFrom<i64>>(self, range: RangeInclusive<T>) -> T {
        let (&least, &most) = (range.start(), range.end());
        self.integer().clamp(least.into(), most.into()).try_into().unwrap_or(least)
    }

    pub fn flag(self) -> bool {
        self.flag_or(false)
    }

    /// Assets write truth as -1, and options as `True`.
    pub fn flag_or(self, default: bool) -> bool {
        match self.text.trim().to_ascii_lowercase().as_str() {
            "" => default,
            "true" => true,
            "false" => false,
            _ => self.integer() != 0,
        }
    }

    pub fn color(self) -> Color {
        self.as_number().map_or(Color::WHITE, |number| Color(number as i64 as u32))
    }

    /// What code calls the asset that this names. One that the project lacks is reported.
    pub fn asset_name(self, category: Category) -> Option<&'a str> {
        let name = Some(self.text.trim()).filter(|name| !NO_ASSET.contains(name))?;
        let names = &self.tag.context.names;
        let found = names.get_key_value(&category.second_name(name)).or_else(|| names.get_key_value(name));
        let found = found.filter(|(_, asset)| asset.kind == category.kind());
        if found.is_none() {
            self.tag.warn(format!("there is no {} called `{name}`, so it is left out here", category.tag()));
        }
        found.map(|(name, _)| name.as_str())
    }

    pub fn asset<Id: AssetId>(self, category: Category) -> Option<Id> {
        self.tag.context.id(self.asset_name(category)?)
    }

    pub fn line(self) -> usize {
        self.tag.context.line(self.tag.span)
    }

    /// Its text as a unit of code, unless it is blank.
    pub fn code(self) -> Option<Span> {
        let Tag { context, file, .. } = self.tag;
        (!self.text.trim().is_empty()).then(|| context.add_source(file.path(), self.text, self.line()))
    }
}
