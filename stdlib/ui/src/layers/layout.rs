//! Bringing what is on a UI layer into line with its tree of panels.

use gimlet_flex::{Forest, NodeId};
use gimlet_graphics::{Graphics, Rect};
use gimlet_project::{Property, Space, UiLayer};
use gimlet_vm::{Context, Result, Vm};
use gimlet_world::instances::LayerOrDepth;
use gimlet_world::layers::{ElementId, LayerId};
use gimlet_world::{World, life};
use rustc_hash::FxHashSet;

use super::item::slot_of;
use super::{Held, Item, UiLayers};
use crate::panels::{Extra, Panels, calculate};

/// Something to draw.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub element: ElementId,
    pub clip: Option<Rect>,
    pub tiled: [bool; 2],
}

/// An item in a panel that is displayed.
struct Located {
    node: NodeId,
    index: usize,
    item: Item,
    panel: Rect,
    clip: Option<Rect>,
}

/// The size of the GUI, or of the viewport that is being drawn.
pub(super) fn size_of_space(vm: &Context, space: Space) -> [f32; 2] {
    let (world, graphics) = (World::of(vm), vm.state.get::<Graphics>());
    if space == Space::Display {
        return graphics.gui().size;
    }
    let view = world.room.views.shown().find(|&(number, _)| number >= world.current_view());
    let port = view.map_or(graphics.room_surface().size.into(), |(_, view)| view.port_rect());
    [port.width(), port.height()]
}

/// Makes, measures and places the items of a layer. Gives all that is on it, from the back to the front.
pub(super) fn arrange(vm: &mut Vm, layer: LayerId) -> Result<Vec<Shown>> {
    let tree = UiLayers::of(vm).trees.iter().find(|tree| tree.layer == layer);
    let (Some(tree), Some(own)) = (tree, World::of(vm).room.layers.get(layer)) else { return Ok(Vec::new()) };
    let (root, first_in_front, offset) = (tree.root, tree.source.first_in_front, own.offset);
    for Located { node, index, item, .. } in locate(vm, root).into_iter().filter(|found| found.item.element.is_none()) {
        let element = item.make(vm, layer)?;
        if let Some(item) = Panels::of_mut(vm).get_mut(node).ok().and_then(|node| node.extra.items.get_mut(index)) {
            item.element = element;
        }
    }
    lay_out(vm, layer, root)?;
    let (mut shown, mut displayed) = (Vec::new(), FxHashSet::default());
    for Located { node, item, panel, clip, .. } in locate(vm, root) {
        let Some(element) = item.element.filter(|&element| take_in(vm, element, layer)) else { continue };
        let pose = item.pose(vm, panel, offset)?;
        let before =
            UiLayers::of_mut(vm).held.insert(element, Held { node, pose: Some(pose) }).and_then(|held| held.pose);
        if before != Some(pose) {
            item.apply(vm, pose, before)?;
        }
        displayed.insert(element);
        if !item.fit.is_hidden {
            let clip = if item.fit.tiled == [false; 2] { clip } else { Some(narrowed(clip, panel)) };
            shown.push(Shown { element, clip, tiled: item.fit.tiled });
        }
    }
    if first_in_front {
        shown.reverse();
    }
    // The instances of a panel that has never been displayed exist all the same.
    let items = Panels::of(vm).walk(root).flat_map(|(id, node, _)| node.extra.items.iter().map(move |item| (id, item)));
    for (node, element) in items.filter_map(|(id, item)| Some((id, item.element?))).collect::<Vec<_>>() {
        UiLayers::of_mut(vm).held.entry(element).or_insert(Held { node, pose: None }).node = node;
    }
    for element in contents(World::of_mut(vm), layer).into_iter().filter(|element| !displayed.contains(element)) {
        match UiLayers::of(vm).held.get(&element).map(|held| held.node) {
            Some(node) => set_aside(vm, element, node)?,
            None => shown.push(Shown { element, clip: None, tiled: [false; 2] }),
        }
    }
    Ok(shown)
}

/// Calculates the layout, unless nothing that it depends on has changed.
fn lay_out(vm: &mut Vm, layer: LayerId, root: NodeId) -> Result<()> {
    let space = size_of_space(vm, layer.space());
    let of_items = locate(vm, root).into_iter().map(|found| found.item.size(vm, None));
    let sizes = [Ok(space)].into_iter().chain(of_items).collect::<Result<Vec<_>>>()?;
    let revision = |vm: &Vm| vm.state.get::<Panels>().revision();
    let tree = UiLayers::of(vm).trees.iter().find(|tree| tree.layer == layer);
    let is_current =
        tree.and_then(|tree| tree.inputs.as_ref()).is_some_and(|(then, old)| *then == revision(vm) && *old == sizes);
    if is_current || Panels::of(vm).get(root).is_err() {
        return Ok(());
    }
    let before = revision(vm);
    calculate(vm, root, space.map(Some), false)?;
    let after = revision(vm);
    for tree in &mut UiLayers::of_mut(vm).trees {
        match &mut tree.inputs {
            _ if tree.layer == layer => tree.inputs = Some((after, sizes.clone())),
            // Storing one tree's layout changes no other.
            Some((then, _)) if *then == before && after == before + 1 => *then = after,
            _ => {}
        }
    }
    Ok(())
}

/// In the order of the tree.
fn locate(vm: &Context, root: NodeId) -> Vec<Located> {
    let mut found = Vec::new();
    visit(Panels::of(vm), root, ([0.0; 2], None), 0, &mut found);
    found
}

fn visit(
    forest: &Forest<Extra>,
    id: NodeId,
    (corner, clip): ([f32; 2], Option<Rect>),
    level: usize,
    found: &mut Vec<Located>,
) {
    let Ok(node) = forest.get(id) else { return };
    if level >= UiLayer::MOST_LEVELS || Property::Display.word_in(&node.panel.style) == "none" {
        return;
    }
    let [left, top] = [0, 1].map(|axis| corner[axis] + node.layout.position[axis]);
    let panel = Rect::sized(left, top, node.layout.size[0], node.layout.size[1]);
    let clip = if node.panel.clips { Some(narrowed(clip, panel)) } else { clip };
    let located = |(index, item): (usize, &Item)| Located { node: id, index, item: item.clone(), panel, clip };
    let mut items = node.extra.items.iter().enumerate().peekable();
    for (rank, &child) in node.children().iter().enumerate() {
        found.extend(std::iter::from_fn(|| items.next_if(|(_, item)| item.rank <= rank)).map(located));
        visit(forest, child, ([left, top], clip), level + 1, found);
    }
    found.extend(items.map(located));
}

fn narrowed(clip: Option<Rect>, panel: Rect) -> Rect {
    clip.map_or(panel, |clip| clip.clipped_to(panel).unwrap_or_default())
}

/// The elements and then the instances.
fn contents(world: &mut World, layer: LayerId) -> Vec<ElementId> {
    let slots = world.instances.on_layer(layer);
    let elements = world.room.layers.get(layer).into_iter().flat_map(|layer| layer.elements());
    elements.chain(slots.into_iter().map(|slot| ElementId::of_instance(world.instances[slot].id()))).collect()
}

/// Brings an item to the UI layer that its panel is now in. Says no if a script has destroyed it or put it in the room.
fn take_in(vm: &mut Context, element: ElementId, layer: LayerId) -> bool {
    let (layers, world) = vm.state.many::<(UiLayers, World)>();
    let slot = slot_of(world, element);
    let own = match slot.map(|slot| world.instances[slot].layer_or_depth()) {
        Some(LayerOrDepth::Layer(own)) => Some(own),
        _ => world.room.layers.element(element).map(|element| element.layer),
    };
    let Some(own) = own.filter(|own| own.space() != Space::Room) else { return false };
    match slot {
        Some(slot) if own != layer => world.instances.set_layer_or_depth(slot, LayerOrDepth::Layer(layer)),
        None if own != layer => world.room.layers.move_element(element, layer),
        _ => {}
    }
    if let Some(slot) = slot.filter(|_| layers.parked.remove(&element)) {
        world.instances.set_active(slot, world.room.layers.get(layer).is_some_and(|layer| layer.visible));
    }
    true
}

/// An item whose panel is not displayed waits for it. One whose panel has been deleted goes too.
fn set_aside(vm: &mut Vm, element: ElementId, node: NodeId) -> Result<()> {
    let is_deleted = Panels::of(vm).get(node).is_err();
    let (layers, world) = vm.state.many::<(UiLayers, World)>();
    let slot = slot_of(world, element);
    slot.into_iter().for_each(|slot| world.instances.set_active(slot, is_deleted));
    if !is_deleted {
        layers.parked.insert(element);
        return Ok(());
    }
    layers.held.remove(&element);
    layers.parked.remove(&element);
    world.room.layers.remove(element);
    slot.map_or(Ok(()), |slot| life::destroy(vm, slot, true, None))
}
