//! The style of a flex panel. Projects, folders and scripts all name its properties through [`Property::all`].

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

/// The properties that have been set.
pub type FlexStyle = BTreeMap<Property, Setting>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    Width,
    Height,
    MinWidth,
    MaxWidth,
    MinHeight,
    MaxHeight,
    FlexBasis,
    AspectRatio,
    Flex,
    FlexGrow,
    FlexShrink,
    AlignContent,
    AlignItems,
    AlignSelf,
    Direction,
    Display,
    FlexDirection,
    FlexWrap,
    JustifyContent,
    PositionType,
    Inset(Edge),
    Margin(Edge),
    Padding(Edge),
    Border(Edge),
    Gap(Gutter),
}

/// Numbered as `flexpanel_edge` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    Left,
    Top,
    Right,
    Bottom,
    Start,
    End,
    Horizontal,
    Vertical,
    All,
}

/// Numbered as `flexpanel_gutter` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gutter {
    Column,
    Row,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// Pixels, for a length.
    Number(f32),
    Percent(f32),
    Auto,
    /// One of the property's [`words`](Property::words).
    Word(&'static str),
}

/// The names of a property.
#[derive(Debug)]
pub struct PropertyName {
    pub property: Property,
    /// In a GML struct: `marginLeft`.
    pub member: String,
    /// In a folder: `margin_left`.
    pub key: String,
}

impl Edge {
    pub const ALL: [Self; 9] = {
        use Edge::*;
        [Left, Top, Right, Bottom, Start, End, Horizontal, Vertical, All]
    };
}

impl Property {
    /// One with two names comes first under the usual one.
    pub fn all() -> &'static [PropertyName] {
        static NAMES: LazyLock<Vec<PropertyName>> = LazyLock::new(names);
        &NAMES
    }

    pub fn name(self) -> &'static PropertyName {
        Self::all().iter().find(|name| name.property == self).expect("every property has a name")
    }

    /// The choices, in the order of their GML constants. A length or a number has none.
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::AlignContent | Self::AlignItems | Self::AlignSelf => &[
                "auto",
                "flex-start",
                "center",
                "flex-end",
                "stretch",
                "baseline",
                "space-between",
                "space-around",
                "space-evenly",
            ],
            Self::Direction => &["inherit", "ltr", "rtl"],
            Self::Display => &["flex", "none"],
            Self::FlexDirection => &["column", "column-reverse", "row", "row-reverse"],
            Self::FlexWrap => &["no-wrap", "wrap", "wrap-reverse"],
            Self::JustifyContent => {
                &["flex-start", "center", "flex-end", "space-between", "space-around", "space-evenly"]
            }
            Self::PositionType => &["static", "relative", "absolute"],
            _ => &[],
        }
    }

    /// Its choice in a style, or else Yoga's default.
    pub fn word_in(self, style: &FlexStyle) -> &'static str {
        match (style.get(&self), self) {
            (Some(&Setting::Word(word)), _) => word,
            (_, Self::AlignContent) => "flex-start",
            (_, Self::AlignItems) => "stretch",
            (_, Self::PositionType) => "relative",
            _ => self.words().first().copied().unwrap_or_default(),
        }
    }

    /// The setting that a number stands for: itself, or the choice whose constant it is.
    pub fn from_number(self, number: f32) -> Option<Setting> {
        match self.words() {
            [] => Some(Setting::Number(number)),
            words => words.get(number as usize).filter(|_| number >= 0.0).copied().map(Setting::Word),
        }
    }

    /// Reads a choice, or a length such as `50%`.
    pub fn parse(self, text: &str) -> Option<Setting> {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        match self.words() {
            [] if text == "auto" => self.is_length().then_some(Setting::Auto),
            [] => match text.strip_suffix('%') {
                Some(percent) => number(percent).filter(|_| self.is_length()).map(Setting::Percent),
                None => number(text).map(Setting::Number),
            },
            _ if text == "initial" => Some(Setting::Word(self.word_in(&FlexStyle::new()))),
            words => words.iter().copied().find(|word| word.eq_ignore_ascii_case(text)).map(Setting::Word),
        }
    }

    /// What an error says that it takes.
    pub fn expectation(self) -> String {
        match self.words() {
            [] if self.is_length() => "a number of pixels, a percentage such as \"50%\", or \"auto\"".to_owned(),
            [] => "a number".to_owned(),
            words => format!("one of \"{}\"", words.join("\", \"")),
        }
    }

    fn is_length(self) -> bool {
        !matches!(self, Self::AspectRatio | Self::Flex | Self::FlexGrow | Self::FlexShrink)
    }
}

impl Setting {
    /// A length from the number of its `flexpanel_unit`.
    pub fn with_unit(value: f32, unit: i64) -> Option<Self> {
        match unit {
            1 => Some(Self::Number(value)),
            2 => Some(Self::Percent(value)),
            3 => Some(Self::Auto),
            _ => None,
        }
    }
}

/// The text that [`Property::parse`] reads.
impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Percent(percent) => write!(out, "{percent}%"),
            Self::Auto => out.write_str("auto"),
            Self::Word(word) => out.write_str(word),
        }
    }
}

fn names() -> Vec<PropertyName> {
    use Property::*;
    let plain = [
        ("width", Width),
        ("height", Height),
        ("min_width", MinWidth),
        ("max_width", MaxWidth),
        ("min_height", MinHeight),
        ("max_height", MaxHeight),
        ("flex_basis", FlexBasis),
        ("aspect_ratio", AspectRatio),
        ("flex", Flex),
        ("flex_grow", FlexGrow),
        ("flex_shrink", FlexShrink),
        ("align_content", AlignContent),
        ("align_items", AlignItems),
        ("align_self", AlignSelf),
        ("direction", Direction),
        ("display", Display),
        ("flex_direction", FlexDirection),
        ("flex_wrap", FlexWrap),
        ("justify_content", JustifyContent),
        ("position", PositionType),
        ("position_type", PositionType),
        ("gap", Gap(Gutter::All)),
        ("gap_row", Gap(Gutter::Row)),
        ("gap_column", Gap(Gutter::Column)),
        ("inset", Inset(Edge::All)),
        ("margin", Margin(Edge::All)),
        ("padding", Padding(Edge::All)),
        ("border", Border(Edge::All)),
    ];
    let mut keys = Vec::from(plain.map(|(key, property)| (key.to_owned(), property)));
    let sides = ["left", "top", "right", "bottom", "start", "end", "horizontal", "vertical"];
    for (side, edge) in sides.into_iter().zip(Edge::ALL) {
        let kinds =
            [("", Inset(edge)), ("margin_", Margin(edge)), ("padding_", Padding(edge)), ("border_", Border(edge))];
        keys.extend(kinds.map(|(kind, property)| (format!("{kind}{side}"), property)));
    }
    keys.push(("margin_inline".to_owned(), Margin(Edge::Horizontal)));
    keys.into_iter().map(|(key, property)| PropertyName { property, member: camel_case(&key), key }).collect()
}

fn camel_case(key: &str) -> String {
    match key.split_once('_') {
        Some((first, second)) => format!("{first}{}{}", second[..1].to_uppercase(), &second[1..]),
        None => key.to_owned(),
    }
}
