//! Working out where each node of a tree goes.

use gimlet_project::{FlexStyle, Property, Setting, UiLayer};
use taffy::style_helpers::TaffyAuto;
use taffy::{AlignItems, AvailableSpace, Dimension, Direction, Position, Rect, Size, Style, TaffyTree};

use crate::style::{bounded, convert};
use crate::{Forest, NodeId, TreeError};

const VALID: &str = "taffy is given only the nodes that it made";

/// In whole pixels. Each pair is across, then down, and each four is left, top, right and bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    /// From the top left corner of its parent.
    pub position: [f32; 2],
    pub size: [f32; 2],
    pub padding: [f32; 4],
    pub margin: [f32; 4],
    pub is_right_to_left: bool,
}

/// How much room a leaf that is being measured has, along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constraint {
    Unbounded,
    Exactly(f32),
    AtMost(f32),
}

/// One calculation. It works on a copy of the tree, so the scripts that measure leaves may do anything to the original.
pub struct Pass {
    tree: TaffyTree<NodeId>,
    /// Stands for the space that the root is put in.
    frame: taffy::NodeId,
    nodes: Vec<(NodeId, taffy::NodeId)>,
}

impl Pass {
    /// A side of `space` that is not given has no end.
    pub fn new<T>(
        forest: &Forest<T>,
        root: NodeId,
        space: [Option<f32>; 2],
        is_right_to_left: bool,
    ) -> Result<Self, TreeError> {
        let sides = [Property::Width, Property::Height].into_iter().zip(space);
        let frame: FlexStyle = sides.filter_map(|(side, length)| Some((side, Setting::Number(length?)))).collect();
        let direction = if is_right_to_left { Direction::Rtl } else { Direction::Ltr };
        let mut tree = TaffyTree::new();
        let frame = tree.new_leaf(convert(&frame, Direction::Ltr)).expect(VALID);
        let (mut nodes, mut ancestors) = (Vec::new(), vec![(frame, direction)]);
        for (id, node, level) in forest.walk(root) {
            if level >= UiLayer::MOST_LEVELS {
                return Err(TreeError::TooDeep);
            }
            ancestors.truncate(level + 1);
            let (parent, inherited) = ancestors[level];
            let style = convert(&node.panel.style, inherited);
            let direction = style.direction;
            let own = tree.new_leaf_with_context(if level == 0 { as_root(style) } else { style }, id).expect(VALID);
            tree.add_child(parent, own).expect(VALID);
            ancestors.push((own, direction));
            nodes.push((id, own));
        }
        Ok(Self { tree, frame, nodes })
    }

    /// `measure` gives the size of what is in a leaf.
    pub fn run(&mut self, mut measure: impl FnMut(NodeId, [Constraint; 2]) -> [f32; 2]) {
        let space = Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
        let outcome = self.tree.compute_layout_with_measure(self.frame, space, |inputs, _, id, style| {
            let content = |known: Size<Option<f32>>, room: Size<AvailableSpace>| {
                let constraints = [constraint(known.width, room.width), constraint(known.height, room.height)];
                let [width, height] = id.map_or([0.0; 2], |id| measure(*id, constraints));
                Size { width, height }.map(|side| bounded(side).max(0.0))
            };
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, content)
        });
        outcome.expect(VALID);
    }

    /// Gives its layout to each node that still exists.
    pub fn store<T>(self, forest: &mut Forest<T>) {
        let sides = |rect: Rect<f32>| [rect.left, rect.top, rect.right, rect.bottom];
        for (id, own) in self.nodes {
            let (Ok(node), found) = (forest.get_mut(id), self.tree.layout(own).expect(VALID)) else { continue };
            node.layout = Layout {
                position: [found.location.x, found.location.y],
                size: [found.size.width, found.size.height],
                padding: sides(found.padding),
                margin: sides(found.margin),
                is_right_to_left: self.tree.style(own).expect(VALID).direction == Direction::Rtl,
            };
        }
    }
}

/// In Yoga, a root fills its space along each axis on which it has neither a size nor a largest size.
fn as_root(style: Style) -> Style {
    let fills_height = style.size.height.is_auto() && style.max_size.height.is_auto();
    Style {
        position: Position::Relative,
        align_self: Some(if style.max_size.width.is_auto() { AlignItems::STRETCH } else { AlignItems::FLEX_START }),
        flex_basis: Dimension::AUTO,
        flex_grow: fills_height.into(),
        flex_shrink: fills_height.into(),
        ..style
    }
}

fn constraint(known: Option<f32>, room: AvailableSpace) -> Constraint {
    match (known, room) {
        (Some(_), AvailableSpace::Definite(length)) | (Some(length), _) => Constraint::Exactly(length),
        (None, AvailableSpace::Definite(length)) => Constraint::AtMost(length),
        (None, _) => Constraint::Unbounded,
    }
}
