//! From Yoga's rules, in which a [`FlexStyle`] is given, to those of CSS, which taffy follows.

use gimlet_project::{Edge, FlexStyle, Gutter, Property, Setting};
use taffy::style_helpers::{FromLength, FromPercent, TaffyAuto};
use taffy::{AlignContent, AlignItems, Direction, Display, FlexDirection, FlexWrap, Position, Rect, Size, Style};

/// Sums of larger numbers could reach infinity, which a layout cannot share out.
const LARGEST: f32 = 1e9;

pub(crate) fn bounded(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-LARGEST, LARGEST) }
}

pub(crate) fn convert(style: &FlexStyle, inherited: Direction) -> Style {
    let get = |property: Property| style.get(&property).copied();
    let word = |property: Property| property.word_in(style);
    let number =
        |property| if let Some(Setting::Number(number)) = get(property) { Some(bounded(number)) } else { None };
    let direction = match word(Property::Direction) {
        "ltr" => Direction::Ltr,
        "rtl" => Direction::Rtl,
        _ => inherited,
    };
    let edges = |kind: fn(Edge) -> Property| {
        let [left, right] =
            if direction == Direction::Rtl { [Edge::End, Edge::Start] } else { [Edge::Start, Edge::End] };
        let first = |edges: &[Edge]| edges.iter().chain(&[Edge::All]).find_map(|&edge| get(kind(edge)));
        Rect {
            left: first(&[left, Edge::Left, Edge::Horizontal]),
            right: first(&[right, Edge::Right, Edge::Horizontal]),
            top: first(&[Edge::Top, Edge::Vertical]),
            bottom: first(&[Edge::Bottom, Edge::Vertical]),
        }
    };
    let size = |width, height| Size { width: get(width), height: get(height) };
    let gap = |gutter| get(Property::Gap(gutter)).or(get(Property::Gap(Gutter::All)));
    let flex = number(Property::Flex).unwrap_or(0.0);
    let basis = get(Property::FlexBasis).filter(|&basis| basis != Setting::Auto);
    Style {
        display: if word(Property::Display) == "none" { Display::None } else { Display::Flex },
        direction,
        position: match word(Property::PositionType) {
            "static" => Position::Static,
            "absolute" => Position::Absolute,
            _ => Position::Relative,
        },
        inset: edges(Property::Inset).map(or_auto),
        size: size(Property::Width, Property::Height).map(|side| or_auto(side.filter(is_not_negative))),
        // Unlike CSS, Yoga lets a panel shrink below the size of its content.
        min_size: size(Property::MinWidth, Property::MinHeight).map(or_zero),
        max_size: size(Property::MaxWidth, Property::MaxHeight).map(|side| or_auto(side.filter(is_not_negative))),
        aspect_ratio: number(Property::AspectRatio).filter(|&ratio| ratio > 1.0 / LARGEST),
        margin: edges(Property::Margin).map(|margin| or_auto(margin.or(Some(Setting::Number(0.0))))),
        padding: edges(Property::Padding).map(or_zero),
        border: edges(Property::Border).map(or_zero),
        gap: Size { width: gap(Gutter::Column), height: gap(Gutter::Row) }.map(or_zero),
        align_items: align(word(Property::AlignItems)).unwrap_or(AlignItems::FLEX_START),
        align_self: align(word(Property::AlignSelf)),
        align_content: distribute(word(Property::AlignContent)),
        justify_content: distribute(word(Property::JustifyContent)),
        flex_direction: match word(Property::FlexDirection) {
            "row" => FlexDirection::Row,
            "row-reverse" => FlexDirection::RowReverse,
            "column-reverse" => FlexDirection::ColumnReverse,
            _ => FlexDirection::Column,
        },
        flex_wrap: match word(Property::FlexWrap) {
            "wrap" => FlexWrap::Wrap,
            "wrap-reverse" => FlexWrap::WrapReverse,
            _ => FlexWrap::NoWrap,
        },
        flex_basis: or_auto(basis.or((flex > 0.0).then_some(Setting::Number(0.0)))),
        flex_grow: number(Property::FlexGrow).unwrap_or(flex).max(0.0),
        flex_shrink: number(Property::FlexShrink).unwrap_or(-flex).max(0.0),
        ..Style::default()
    }
}

fn is_not_negative(setting: &Setting) -> bool {
    !matches!(*setting, Setting::Number(number) | Setting::Percent(number) if number < 0.0)
}

fn length<T: FromLength + FromPercent>(setting: Option<Setting>) -> Option<T> {
    match setting? {
        Setting::Number(pixels) => Some(T::from_length(bounded(pixels))),
        Setting::Percent(percent) => Some(T::from_percent(bounded(percent) / 100.0)),
        Setting::Auto | Setting::Word(_) => None,
    }
}

fn or_auto<T: FromLength + FromPercent + TaffyAuto>(setting: Option<Setting>) -> T {
    length(setting).unwrap_or(T::AUTO)
}

fn or_zero<T: FromLength + FromPercent>(setting: Option<Setting>) -> T {
    length(setting.filter(is_not_negative)).unwrap_or_else(|| T::from_length(0.0_f32))
}

fn align(word: &str) -> Option<AlignItems> {
    Some(match word {
        "auto" => return None,
        "center" => AlignItems::CENTER,
        "flex-end" => AlignItems::FLEX_END,
        "stretch" => AlignItems::STRETCH,
        "baseline" => AlignItems::BASELINE,
        _ => AlignItems::FLEX_START,
    })
}

fn distribute(word: &str) -> AlignContent {
    match word {
        "center" => AlignContent::CENTER,
        "flex-end" => AlignContent::FLEX_END,
        "stretch" => AlignContent::STRETCH,
        "space-between" => AlignContent::SPACE_BETWEEN,
        "space-around" => AlignContent::SPACE_AROUND,
        "space-evenly" => AlignContent::SPACE_EVENLY,
        _ => AlignContent::FLEX_START,
    }
}
