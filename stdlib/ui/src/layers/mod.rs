//! UI layers. The world has the layers and their instances; here each gets a tree of panels that places what is on it.

mod building;
mod drawing;
mod item;
mod layout;

use gimlet_flex::NodeId;
use gimlet_project::UiLayer;
use gimlet_stdlib_engine::arguments::Layer;
use gimlet_vm::{Context, Value, builtin};
use gimlet_world::World;
use gimlet_world::layers::{ElementId, LayerId};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::building::build_trees;
pub(crate) use self::drawing::draw;
pub(crate) use self::item::Item;
use crate::panels::Node;

#[derive(Default)]
pub(crate) struct UiLayers {
    /// Front to back.
    trees: Vec<Tree>,
    /// Each instance and element that belongs to a panel.
    held: FxHashMap<ElementId, Held>,
    /// The instances that are deactivated because their panels are not shown.
    parked: FxHashSet<ElementId>,
}

struct Tree {
    layer: LayerId,
    root: NodeId,
    /// What it was built from, to notice an edit.
    source: UiLayer,
    /// What it was last laid out for: the revision of the panels, the layer's size, and then that of each item.
    inputs: Option<(u64, Vec<[f32; 2]>)>,
}

struct Held {
    node: NodeId,
    /// What the layout last gave it. It is moved only when that changes, so scripts can move it in between.
    pose: Option<item::Pose>,
}

impl UiLayers {
    fn of(vm: &Context) -> &Self {
        vm.state.get()
    }

    fn of_mut(vm: &mut Context) -> &mut Self {
        vm.state.get_mut()
    }
}

/// Gives the node at the root of a UI layer, or `undefined` for any other layer.
#[builtin]
fn layer_get_flexpanel_node(world: &World, layers: &UiLayers, layer: Value) -> Option<Node> {
    let layer = Layer::find(world, layer)?;
    layers.trees.iter().find(|tree| tree.layer == layer).map(|tree| Node(tree.root))
}
