//! Building each layer's tree from its description: as the game starts or restarts, and after an edit.

use std::rc::Rc;

use gimlet_flex::NodeId;
use gimlet_project::{Project, UiContent, UiLayer, UiNodeKind};
use gimlet_vm::{Context, Result, Vm};
use gimlet_world::World;
use gimlet_world::instances::InstanceId;
use gimlet_world::layers::ElementId;

use super::{Item, Tree, UiLayers, layout};
use crate::panels::{Extra, Panels, checked};

/// Makes the trees match the world's UI layers.
pub(crate) fn build_trees(vm: &mut Vm) -> Result<()> {
    let (project, ids) = (vm.state.get::<Rc<Project>>().clone(), &World::of(vm).ui.layers);
    let built = UiLayers::of(vm).trees.iter().map(|tree| (tree.layer, &tree.source));
    if built.eq(ids.iter().copied().zip(&project.ui_layers)) {
        return Ok(());
    }
    let (ids, mut former) = (ids.clone(), std::mem::take(&mut UiLayers::of_mut(vm).trees));
    if former.iter().all(|tree| !ids.contains(&tree.layer)) {
        *UiLayers::of_mut(vm) = UiLayers::default();
    }
    for (&layer, source) in ids.iter().zip(&project.ui_layers) {
        let tree = match former.iter().position(|tree| tree.layer == layer).map(|place| former.remove(place)) {
            Some(tree) if tree.source == *source => tree,
            old => {
                Tree { layer, root: build(vm, source, old.map(|old| old.root))?, source: source.clone(), inputs: None }
            }
        };
        UiLayers::of_mut(vm).trees.push(tree);
    }
    former.into_iter().try_for_each(|tree| checked(Panels::of_mut(vm).delete_tree(tree.root)))?;
    ids.into_iter().try_for_each(|layer| layout::arrange(vm, layer).map(drop))
}

/// Scripts may hold nodes and elements of the `old` tree, so a panel of the same name keeps its node, and an item that
/// has not been edited keeps its element.
fn build(vm: &mut Context, source: &UiLayer, old: Option<NodeId>) -> Result<NodeId> {
    let forest = Panels::of_mut(vm);
    let mut spare: Vec<_> = old.into_iter().flat_map(|root| forest.walk(root)).map(|(id, _, _)| id).collect();
    let mut spare_items = Vec::new();
    for &id in &spare {
        checked(forest.detach_children(id))?;
        spare_items.append(&mut checked(forest.get_mut(id))?.extra.items);
    }
    let mut ancestors: Vec<NodeId> = Vec::new();
    for node in &source.nodes {
        ancestors.truncate(node.level);
        match (&node.kind, ancestors.last().copied()) {
            (UiNodeKind::Panel(panel), parent) => {
                let same = spare.iter().position(|&id| forest.get(id).is_ok_and(|old| old.panel.name == panel.name));
                let id = same.map_or_else(|| forest.add(panel.clone(), Extra::default()), |place| spare.remove(place));
                checked(forest.get_mut(id))?.panel = panel.clone();
                checked(parent.map_or(Ok(()), |parent| forest.insert(parent, id, None)))?;
                ancestors.push(id);
            }
            (UiNodeKind::Item(content, fit), Some(parent)) => {
                let element = match content {
                    UiContent::Instance { instance, .. } => {
                        Some(ElementId::of_instance(InstanceId(instance.id.cast_signed())))
                    }
                    UiContent::Element(_) => {
                        let same = spare_items.iter().position(|old: &Item| old.content == *content);
                        same.and_then(|place| spare_items.remove(place).element)
                    }
                };
                let parent = checked(forest.get_mut(parent))?;
                let item = Item { element, ..Item::new(content.clone(), *fit, parent.children().len()) };
                parent.extra.items.push(item);
            }
            (UiNodeKind::Item(..), None) => {}
        }
    }
    spare.into_iter().try_for_each(|id| checked(forest.delete(id)))?;
    for element in spare_items.into_iter().filter_map(|item| item.element) {
        World::of_mut(vm).room.layers.remove(element);
    }
    Ok(ancestors[0])
}
