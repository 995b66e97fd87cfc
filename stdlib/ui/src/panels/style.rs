//! Reading and setting one property of a node's style.

use gimlet_project::{Edge, Gutter, Property, Setting};
use gimlet_vm::{Constant, Context, Error, Record, Result, Value, builtin, constants, record};

use super::{Node, structs};

constants! {
    ..[
        ("flexpanel_unit.point", 1), ("flexpanel_unit.percent", 2), ("flexpanel_unit.auto", 3),
        ("flexpanel_position_type.static", 0), ("flexpanel_position_type.relative", 1),
        ("flexpanel_position_type.absolute", 2),
        ("flexpanel_justify.start", 0), ("flexpanel_justify.center", 1), ("flexpanel_justify.flex_end", 2),
        ("flexpanel_justify.space_between", 3), ("flexpanel_justify.space_around", 4),
        ("flexpanel_justify.space_evenly", 5),
        ("flexpanel_direction.inherit", 0), ("flexpanel_direction.LTR", 1), ("flexpanel_direction.RTL", 2),
        ("flexpanel_gutter.column", 0), ("flexpanel_gutter.row", 1), ("flexpanel_gutter.all_gutters", 2),
        ("flexpanel_display.flex", 0), ("flexpanel_display.none", 1),
        ("flexpanel_flex_direction.column", 0), ("flexpanel_flex_direction.column_reverse", 1),
        ("flexpanel_flex_direction.row", 2), ("flexpanel_flex_direction.row_reverse", 3),
        ("flexpanel_align.auto", 0), ("flexpanel_align.flex_start", 1), ("flexpanel_align.center", 2),
        ("flexpanel_align.flex_end", 3), ("flexpanel_align.stretch", 4), ("flexpanel_align.baseline", 5),
        ("flexpanel_align.space_between", 6), ("flexpanel_align.space_around", 7),
        ("flexpanel_align.space_evenly", 8),
        ("flexpanel_wrap.no_wrap", 0), ("flexpanel_wrap.wrap", 1), ("flexpanel_wrap.reverse", 2),
        ("flexpanel_edge.left", 0), ("flexpanel_edge.top", 1), ("flexpanel_edge.right", 2),
        ("flexpanel_edge.bottom", 3), ("flexpanel_edge.start", 4), ("flexpanel_edge._end", 5),
        ("flexpanel_edge.horizontal", 6), ("flexpanel_edge.vertical", 7), ("flexpanel_edge.all_edges", 8),
    ].map(|(name, value)| (name, Constant::Int64(value)))
}

const POINT: i64 = 1;

/// Declares a getter and a setter for each property of one kind.
macro_rules! properties {
    ($kind:ident $(#[doc = $doc:tt] $get:ident, $set:ident: $property:ident;)*) => {$(
        properties!(@$kind $doc, $get, $set, Property::$property);
    )*};
    (@lengths $doc:tt, $get:ident, $set:ident, $property:expr) => {
        /// Gives, as a struct with `unit` and `value`,
        #[doc = $doc]
        #[builtin]
        fn $get(vm: &mut Context, node: Node) -> Result<Record> {
            get_length(vm, node, $property)
        }

        /// Sets
        #[doc = $doc]
        #[builtin]
        fn $set(vm: &mut Context, node: Node, value: f32, unit: i64) -> Result<()> {
            set_length(vm, node, $property, value, unit)
        }
    };
    (@edges $doc:tt, $get:ident, $set:ident, $property:expr) => {
        /// Gives, as a struct with `unit` and `value`,
        #[doc = $doc]
        #[builtin]
        fn $get(vm: &mut Context, node: Node, edge: Value) -> Result<Record> {
            get_length(vm, node, $property(member_of(&Edge::ALL, "flexpanel_edge", edge)?))
        }

        /// Sets
        #[doc = $doc]
        #[builtin]
        fn $set(vm: &mut Context, node: Node, edge: Value, size: f32, unit: Option<i64>) -> Result<()> {
            set_length(vm, node, $property(member_of(&Edge::ALL, "flexpanel_edge", edge)?), size, unit.unwrap_or(POINT))
        }
    };
    (@numbers $doc:tt, $get:ident, $set:ident, $property:expr) => {
        /// Gives
        #[doc = $doc]
        #[builtin]
        fn $get(vm: &Context, node: Node) -> Result<f32> {
            get_number(vm, node, $property)
        }

        /// Sets
        #[doc = $doc]
        #[builtin]
        fn $set(vm: &mut Context, node: Node, value: Value) -> Result<()> {
            set(vm, node, $property, structs::setting($property, value)?)
        }
    };
}

properties! { lengths
    /// a node's width.
    flexpanel_node_style_get_width, flexpanel_node_style_set_width: Width;
    /// a node's height.
    flexpanel_node_style_get_height, flexpanel_node_style_set_height: Height;
    /// a node's least width.
    flexpanel_node_style_get_min_width, flexpanel_node_style_set_min_width: MinWidth;
    /// a node's greatest width.
    flexpanel_node_style_get_max_width, flexpanel_node_style_set_max_width: MaxWidth;
    /// a node's least height.
    flexpanel_node_style_get_min_height, flexpanel_node_style_set_min_height: MinHeight;
    /// a node's greatest height.
    flexpanel_node_style_get_max_height, flexpanel_node_style_set_max_height: MaxHeight;
    /// a node's size before it grows or shrinks.
    flexpanel_node_style_get_flex_basis, flexpanel_node_style_set_flex_basis: FlexBasis;
}

properties! { edges
    /// how far an edge of a node is moved inwards.
    flexpanel_node_style_get_position, flexpanel_node_style_set_position: Inset;
    /// the space outside an edge of a node.
    flexpanel_node_style_get_margin, flexpanel_node_style_set_margin: Margin;
    /// the space inside an edge of a node.
    flexpanel_node_style_get_padding, flexpanel_node_style_set_padding: Padding;
    /// the thickness of an edge of a node.
    flexpanel_node_style_get_border, flexpanel_node_style_set_border: Border;
}

properties! { numbers
    /// a node's width divided by its height.
    flexpanel_node_style_get_aspect_ratio, flexpanel_node_style_set_aspect_ratio: AspectRatio;
    /// how much a node grows, or if negative how much it shrinks.
    flexpanel_node_style_get_flex, flexpanel_node_style_set_flex: Flex;
    /// a node's share of spare space.
    flexpanel_node_style_get_flex_grow, flexpanel_node_style_set_flex_grow: FlexGrow;
    /// a node's share of the shrinking when space is short.
    flexpanel_node_style_get_flex_shrink, flexpanel_node_style_set_flex_shrink: FlexShrink;
    /// how a node's wrapped lines are spread: a `flexpanel_align`.
    flexpanel_node_style_get_align_content, flexpanel_node_style_set_align_content: AlignContent;
    /// where a node's children go across its direction: a `flexpanel_align`.
    flexpanel_node_style_get_align_items, flexpanel_node_style_set_align_items: AlignItems;
    /// where a node goes across its parent's direction: a `flexpanel_align`.
    flexpanel_node_style_get_align_self, flexpanel_node_style_set_align_self: AlignSelf;
    /// which side a node starts from: a `flexpanel_direction`.
    flexpanel_node_style_get_direction, flexpanel_node_style_set_direction: Direction;
    /// whether a node is laid out: a `flexpanel_display`.
    flexpanel_node_style_get_display, flexpanel_node_style_set_display: Display;
    /// which way a node's children follow each other: a `flexpanel_flex_direction`.
    flexpanel_node_style_get_flex_direction, flexpanel_node_style_set_flex_direction: FlexDirection;
    /// whether a node's children go on to further lines: a `flexpanel_wrap`.
    flexpanel_node_style_get_flex_wrap, flexpanel_node_style_set_flex_wrap: FlexWrap;
    /// where a node's children go along its direction: a `flexpanel_justify`.
    flexpanel_node_style_get_justify_content, flexpanel_node_style_set_justify_content: JustifyContent;
    /// whether a node takes up space in its parent: a `flexpanel_position_type`.
    flexpanel_node_style_get_position_type, flexpanel_node_style_set_position_type: PositionType;
}

/// Gives the space between a node's rows or columns.
#[builtin]
fn flexpanel_node_style_get_gap(vm: &Context, node: Node, gutter: Value) -> Result<f32> {
    get_number(vm, node, gap(gutter)?)
}

/// Sets the space between a node's rows or columns.
#[builtin]
fn flexpanel_node_style_set_gap(vm: &mut Context, node: Node, gutter: Value, size: f32) -> Result<()> {
    set_length(vm, node, gap(gutter)?, size, POINT)
}

fn gap(gutter: Value) -> Result<Property> {
    member_of(&[Gutter::Column, Gutter::Row, Gutter::All], "flexpanel_gutter", gutter).map(Property::Gap)
}

fn member_of<T: Copy>(members: &[T], enumeration: &str, value: Value) -> Result<T> {
    let member = usize::try_from(value.to_int64()?).ok().and_then(|index| members.get(index));
    member.copied().ok_or_else(|| Error::expected(&format!("a member of `{enumeration}`"), value))
}

fn get_length(vm: &mut Context, node: Node, property: Property) -> Result<Record> {
    let starts_as_auto = matches!(property, Property::Width | Property::Height | Property::FlexBasis);
    let (unit, value) =
        match node.get(vm)?.panel.style.get(&property).copied().or(starts_as_auto.then_some(Setting::Auto)) {
            Some(Setting::Number(pixels)) => (1, pixels),
            Some(Setting::Percent(percent)) => (2, percent),
            Some(Setting::Auto) => (3, f32::NAN),
            _ => (0, f32::NAN),
        };
    Ok(record!(&mut vm.heap, { "unit": unit, "value": value }))
}

/// A choice is the number of its constant.
fn get_number(vm: &Context, node: Node, property: Property) -> Result<f32> {
    let style = &node.get(vm)?.panel.style;
    let choice = property.words().iter().position(|&word| word == property.word_in(style));
    Ok(match (choice, style.get(&property), property) {
        (Some(index), ..) => index as f32,
        (_, Some(&(Setting::Number(number) | Setting::Percent(number))), _) => number,
        (.., Property::FlexGrow | Property::FlexShrink) => 0.0,
        _ => f32::NAN,
    })
}

fn set_length(vm: &mut Context, node: Node, property: Property, value: f32, unit: i64) -> Result<()> {
    let setting = Setting::with_unit(value, unit);
    if setting.is_none() && unit != 0 {
        return Err(Error::new(format!("the unit is {unit}, which is no member of `flexpanel_unit`")));
    }
    set(vm, node, property, setting.filter(|&setting| setting == Setting::Auto || !value.is_nan()))
}

fn set(vm: &mut Context, node: Node, property: Property, setting: Option<Setting>) -> Result<()> {
    let style = &mut node.get_mut(vm)?.panel.style;
    match setting {
        Some(setting) => style.insert(property, setting),
        None => style.remove(&property),
    };
    Ok(())
}
