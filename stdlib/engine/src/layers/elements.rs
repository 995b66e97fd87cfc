//! Elements of any kind. Here an instance counts as one too, under an id that is made from its own.

use gimlet_vm::{Value, builtin, constants};
use gimlet_world::World;
use gimlet_world::instances::{LayerOrDepth, Slot};
use gimlet_world::layers::{ElementId, ElementKind};

use super::general::instances_on;
use super::{element_id, element_value};
use crate::arguments::{Layer, instance_or_noone};

const UNDEFINED: i32 = 0;

constants! {
    layerelementtype_undefined = UNDEFINED,
    layerelementtype_background = ElementKind::Background as i32,
    layerelementtype_instance = ElementKind::Instance as i32,
    layerelementtype_oldtilemap = 3,
    layerelementtype_sprite = ElementKind::Sprite as i32,
    layerelementtype_tilemap = ElementKind::Tilemap as i32,
    layerelementtype_particlesystem = ElementKind::Particles as i32,
    layerelementtype_tile = ElementKind::Tile as i32,
    layerelementtype_sequence = ElementKind::Sequence as i32,
    layerelementtype_text = ElementKind::Text as i32,
}

/// Gives an array of the elements on a layer, instances included.
#[builtin]
fn layer_get_all_elements(world: &mut World, layer: Layer) -> Vec<Value> {
    let slots = instances_on(world, layer);
    let layers = world.target_layers();
    let instances = slots.into_iter().map(|slot| ElementId::of_instance(world.instances[slot].id()).0.into());
    let others = layer.0.and_then(|layer| layers.get(layer)).into_iter().flat_map(|layer| layers.contents(layer));
    instances.chain(others.map(|(id, content)| element_value(id, content.kind()))).collect()
}

/// Gives the `layerelementtype_` constant for an element.
#[builtin]
fn layer_get_element_type(world: &World, element: Value) -> i32 {
    let kind = world.target_layers().element(element_id(element)).map(|element| element.content.kind());
    kind.or(instance_of(world, element).map(|_| ElementKind::Instance)).map_or(UNDEFINED, |kind| kind as i32)
}

/// Gives the layer that an element is on, or -1.
#[builtin]
fn layer_get_element_layer(world: &World, element: Value) -> Value {
    Layer::value(match instance_of(world, element).map(|slot| world.instances[slot].layer_or_depth()) {
        Some(LayerOrDepth::Layer(layer)) => Some(layer),
        _ => world.target_layers().element(element_id(element)).map(|element| element.layer),
    })
}

/// Moves an element to another layer.
#[builtin]
fn layer_element_move(world: &mut World, element: Value, Layer(layer): Layer) {
    match (layer, instance_of(world, element)) {
        (Some(layer), Some(slot)) if world.other_target().is_none() => {
            world.instances.set_layer_or_depth(slot, LayerOrDepth::Layer(layer))
        }
        (Some(layer), _) => world.target_layers_mut().0.move_element(element_id(element), layer),
        (None, _) => {}
    }
}

/// Gives the instance that an element stands for, or `noone`.
#[builtin]
fn layer_instance_get_instance(world: &World, element: Value) -> Value {
    instance_or_noone(world, instance_of(world, element))
}

fn instance_of(world: &World, element: Value) -> Option<Slot> {
    world.instances.with_id(element_id(element).instance()?)
}
