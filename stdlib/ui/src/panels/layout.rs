//! Calculating a layout, and reading it.

use gimlet_flex::{Constraint, NodeId, Pass};
use gimlet_vm::{Context, Error, Record, Result, Value, Vm, builtin, record, recurse};

use super::{Node, Panels, checked};

const LEFT_TO_RIGHT: i32 = 1;
const RIGHT_TO_LEFT: i32 = 2;

/// Lays out a node and all inside it, in a space of some size. A side that is `undefined` has no end.
#[builtin]
fn flexpanel_calculate_layout(vm: &mut Vm, root: Node, width: Value, height: Value, direction: i32) -> Result<()> {
    let side = |side: Value| -> Result<_> {
        Ok(if side.is_undefined() { None } else { Some(side.to_real()? as f32).filter(|side| side.is_finite()) })
    };
    calculate(vm, root.0, [side(width)?, side(height)?], direction == RIGHT_TO_LEFT)
}

/// Gives where a node was laid out: within its parent, or with `false` within the whole tree.
#[builtin]
fn flexpanel_node_layout_get_position(vm: &mut Context, node: Node, relative: Option<bool>) -> Result<Record> {
    let (forest, own) = (Panels::of(vm), node.get(vm)?);
    let layout_of = |id| forest.get(id).map(|node| node.layout).unwrap_or_default();
    let (layout, parent) = (own.layout, own.parent().map(layout_of));
    let [left, top] = match relative {
        Some(false) => [0, 1].map(|axis| forest.lineage(node.0).map(|id| layout_of(id).position[axis]).sum::<f32>()),
        _ => layout.position,
    };
    let [right, bottom] =
        [0, 1].map(|axis| parent.map_or(0.0, |parent| parent.size[axis] - layout.position[axis] - layout.size[axis]));
    let had_overflow = own.children().iter().map(|&child| layout_of(child)).any(|child| {
        (0..2).any(|axis| child.position[axis] < 0.0 || child.position[axis] + child.size[axis] > layout.size[axis])
    });
    Ok(record!(&mut vm.heap, {
        "left": left, "top": top, "width": layout.size[0], "height": layout.size[1], "right": right, "bottom": bottom,
        "hadOverflow": had_overflow,
        "direction": if layout.is_right_to_left { RIGHT_TO_LEFT } else { LEFT_TO_RIGHT },
        "paddingLeft": layout.padding[0], "paddingTop": layout.padding[1],
        "paddingRight": layout.padding[2], "paddingBottom": layout.padding[3],
        "marginLeft": layout.margin[0], "marginTop": layout.margin[1],
        "marginRight": layout.margin[2], "marginBottom": layout.margin[3],
    }))
}

pub(crate) fn calculate(vm: &mut Vm, root: NodeId, space: [Option<f32>; 2], is_right_to_left: bool) -> Result<()> {
    let (mut pass, mut outcome) = (checked(Pass::new(Panels::of(vm), root, space, is_right_to_left))?, Ok(()));
    pass.run(|node, room| {
        if outcome.is_err() {
            return [0.0; 2];
        }
        recurse(|| measure(vm, node, room)).map_err(|error| outcome = Err(error)).unwrap_or_default()
    });
    outcome.map(|()| pass.store(Panels::of_mut(vm)))
}

/// A leaf is as large as its function says, or else as the largest of its items.
fn measure(vm: &mut Vm, id: NodeId, room: [Constraint; 2]) -> Result<[f32; 2]> {
    let Ok(node) = Panels::of(vm).get(id) else { return Ok([0.0; 2]) };
    let [(width, width_type), (height, height_type)] = room.map(|side| match side {
        Constraint::Unbounded => (f32::NAN, 0),
        Constraint::Exactly(length) => (length, 1),
        Constraint::AtMost(length) => (length, 2),
    });
    let Some(function) = node.extra.measure.clone() else {
        return node.extra.items.clone().iter().try_fold([0.0_f32; 2], |largest, item| {
            let size = item.size(vm, (width_type != 0).then_some(width))?;
            Ok([0, 1].map(|axis| largest[axis].max(size[axis])))
        });
    };
    let given = vm.call(function.get(), &[width.into(), width_type.into(), height.into(), height_type.into()])?;
    let wrong = || Error::expected("a struct with `width` or `height` from the measure function", given);
    let size = Record(given.as_struct().ok_or_else(wrong)?);
    Ok([size.get(vm, "width")?.unwrap_or(0.0), size.get(vm, "height")?.unwrap_or(0.0)])
}
