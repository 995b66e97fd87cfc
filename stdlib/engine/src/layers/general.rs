//! Layers themselves: finding, creating and destroying them, and their properties.

use gimlet_graphics::ShaderId;
use gimlet_vm::{Context, HandleKind, Heap, IntoValue, Result, This, Value, Vm, builtin, constants};
use gimlet_world::instances::{LayerOrDepth, Slot};
use gimlet_world::{World, life};

use crate::arguments::{InstanceLayer, Layer, NOTHING, Room, Script, Who, handle, index_of};

/// A room with more has layers that a loop has made and named, so a near miss says nothing, and is slow to look for.
const MOST_LAYERS_TO_SUGGEST_FROM: usize = 100;

constants! { layer_type_unknown = 0, layer_type_room = 1, layer_type_ui_viewports = 2, layer_type_ui_display = 3 }

/// Gives the layer with a name, or -1.
#[builtin]
fn layer_get_id(vm: &mut Context, name: Value) -> Value {
    let world = World::of(vm);
    let layer = Layer::find(world, name);
    // Games ask in order to find out whether a room has a layer, so only a likely misspelling is reported.
    let layers = world.target_layers().all();
    let is_worth_checking = layer.is_none() && layers.len() <= MOST_LAYERS_TO_SUGGEST_FROM;
    let names = layers.filter_map(|layer| layer.name());
    if is_worth_checking && name.as_str().is_some_and(|name| gimlet_diagnostics::nearest(name, names).is_some()) {
        vm.warn(|vm| Layer::missing(World::of(vm), name));
    }
    Layer::value(layer)
}

/// Tells whether there is such a layer.
#[builtin]
fn layer_exists(world: &World, layer: Value) -> bool {
    Layer::find(world, layer).is_some()
}

/// Gives the `layer_type_` constant of a layer, and `layer_type_unknown` for anything else.
#[builtin]
fn layer_get_type(world: &World, layer: Value) -> u8 {
    Layer::find(world, layer).map_or(0, |layer| layer.space() as u8 + 1)
}

/// Gives an array of all layers, from the front to the back.
#[builtin]
fn layer_get_all(world: &World) -> Vec<Value> {
    let mut layers: Vec<_> = world.target_layers().all().rev().collect();
    layers.sort_by_key(|layer| layer.depth());
    handles_of(layers)
}

/// Gives an array of the layers at a depth, or of -1 alone if there are none.
#[builtin]
fn layer_get_id_at_depth(world: &World, depth: i32) -> Vec<Value> {
    let layers = handles_of(world.target_layers().at_depth(depth).rev());
    if layers.is_empty() { vec![Layer::value(None)] } else { layers }
}

/// Creates a layer at a depth, and gives it.
#[builtin]
fn layer_create(world: &mut World, depth: i32, name: Option<&str>) -> Result<Value> {
    let (layers, ids) = world.target_layers_mut();
    layers.check_room()?;
    let layer = match name {
        Some(name) => layers.create(ids, depth, Some(name.to_owned())),
        None => layers.create_numbered(ids, depth),
    };
    Ok(Layer::value(Some(layer.id)))
}

/// Destroys a layer, with the instances and elements on it.
#[builtin]
fn layer_destroy(vm: &mut Vm, this: This, layer: Layer) -> Result<()> {
    layer_destroy_instances(vm, this, layer)?;
    layer.0.into_iter().for_each(|id| World::of_mut(vm).target_layers_mut().0.destroy(id));
    Ok(())
}

/// Destroys the instances on a layer.
#[builtin]
fn layer_destroy_instances(vm: &mut Vm, This(this): This, layer: Layer) -> Result<()> {
    let world = World::of_mut(vm);
    if let (Some(room), Some(id)) = (world.other_target(), layer.0) {
        world.rooms.all[room].instances.retain(|placed| placed.place != LayerOrDepth::Layer(id));
        return Ok(());
    }
    instances_on(world, layer).into_iter().try_for_each(|slot| {
        World::of_mut(vm).instances.set_active(slot, true);
        life::destroy(vm, slot, true, Some(this))
    })
}

/// Moves an instance to a layer.
#[builtin]
fn layer_add_instance(world: &mut World, InstanceLayer(layer): InstanceLayer, instance: Who) {
    let slots: Vec<_> = if let Who::One(slot) = instance { vec![slot] } else { instance.active(world).collect() };
    slots.into_iter().for_each(|slot| world.instances.set_layer_or_depth(slot, LayerOrDepth::Layer(layer)));
}

/// Tells whether an instance, or any instance of an object, is on a layer.
#[builtin]
fn layer_has_instance(world: &mut World, Layer(layer): Layer, instance: Who) -> bool {
    layer.is_some_and(|layer| match instance {
        Who::Family(family) => world.instances.is_any_on_layer(family, layer),
        _ => instance.active(world).any(|slot| world.instances[slot].layer_or_depth() == LayerOrDepth::Layer(layer)),
    })
}

/// Gives a layer's name.
#[builtin]
fn layer_get_name(world: &World, Layer(layer): Layer) -> String {
    layer.and_then(|layer| world.target_layers().get(layer)?.name()).unwrap_or_default().to_owned()
}

/// Gives whether a layer is drawn.
#[builtin]
fn layer_get_visible(world: &World, Layer(layer): Layer) -> Value {
    layer.and_then(|layer| world.target_layers().get(layer)).map_or(NOTHING, |layer| layer.visible.into())
}

/// Sets whether a layer is drawn. Hiding a UI layer also deactivates its instances.
#[builtin]
fn layer_set_visible(world: &mut World, Layer(layer): Layer, value: bool) {
    layer.into_iter().for_each(|layer| world.set_layer_visible(layer, value));
}

/// Gives how far back a layer is drawn.
#[builtin]
fn layer_get_depth(world: &World, Layer(layer): Layer) -> Value {
    layer.and_then(|layer| world.target_layers().get(layer)).map_or(NOTHING, |layer| layer.depth().into())
}

/// Sets how far back a layer is drawn.
#[builtin]
fn layer_depth(world: &mut World, Layer(layer): Layer, value: i32) {
    if let Some(layer) = layer {
        world.target_layers_mut().0.set_depth(layer, value);
    }
}

macro_rules! layer_properties {
    ($(
        #[doc = $doc:tt]
        $get:ident, $set:ident: $type:ty = |$layer:ident| $field:expr $(, as $wrapper:ident)?;
    )*) => {$(
        /// Gives
        #[doc = $doc]
        #[builtin]
        fn $get(world: &World, heap: &mut Heap, Layer(layer): Layer) -> Result<Value> {
            let layer = layer.and_then(|layer| world.target_layers().get(layer));
            layer.map_or(Ok(NOTHING), |$layer| $($wrapper)?(Clone::clone(&$field)).into_value(heap))
        }

        /// Sets
        #[doc = $doc]
        #[builtin]
        fn $set(world: &mut World, Layer(layer): Layer, value: $type) {
            $(let $wrapper(value) = value;)?
            if let Some($layer) = layer.and_then(|layer| world.target_layers_mut().0.get_mut(layer)) {
                $field = value;
            }
        }
    )*};
}

layer_properties! {
    /// how far to the right a layer's elements are shifted.
    layer_get_x, layer_x: f32 = |layer| layer.offset[0];
    /// how far down a layer's elements are shifted.
    layer_get_y, layer_y: f32 = |layer| layer.offset[1];
    /// how far a layer scrolls to the right in each frame.
    layer_get_hspeed, layer_hspeed: f32 = |layer| layer.speed[0];
    /// how far a layer scrolls down in each frame.
    layer_get_vspeed, layer_vspeed: f32 = |layer| layer.speed[1];
    /// the function that is called before a layer in each draw event, or -1.
    layer_get_script_begin, layer_script_begin: Script = |layer| layer.scripts[0], as Script;
    /// the function that is called after a layer in each draw event, or -1.
    layer_get_script_end, layer_script_end: Script = |layer| layer.scripts[1], as Script;
}

/// Gives the shader that a layer is drawn with, or -1.
#[builtin]
fn layer_get_shader(world: &World, Layer(layer): Layer) -> Value {
    handle(HandleKind::Shader, layer.and_then(|layer| world.target_layers().get(layer)?.shader).map(|shader| shader.0))
}

/// Sets the shader that a layer is drawn with, or -1.
#[builtin]
fn layer_shader(world: &mut World, Layer(layer): Layer, shader: Value) -> Result<()> {
    let shader = index_of(shader, HandleKind::Shader)?.map(ShaderId);
    layer
        .and_then(|layer| world.target_layers_mut().0.get_mut(layer))
        .into_iter()
        .for_each(|layer| layer.shader = shader);
    Ok(())
}

/// Makes the layer functions act on another room, or with -1 on the current one again.
#[builtin]
fn layer_set_target_room(world: &mut World, room: Value) {
    world.rooms.target = Room::of(world, room);
}

/// Makes the layer functions act on the current room again.
#[builtin]
fn layer_reset_target_room(world: &mut World) {
    world.rooms.target = None;
}

/// Gives the room that `layer_set_target_room` has made the layer functions act on, or -1.
#[builtin]
fn layer_get_target_room(world: &World) -> Value {
    handle(HandleKind::Room, world.rooms.target.map(|room| room.0))
}

/// Draws all layers at one z, or each at its own depth again. Their order stays the same.
#[builtin]
fn layer_force_draw_depth(world: &mut World, force: bool, depth: f32) {
    world.forced_depth = force.then_some(depth);
}

/// Tells whether all layers are drawn at one z.
#[builtin]
fn layer_is_draw_depth_forced(world: &World) -> bool {
    world.forced_depth.is_some()
}

/// Gives the z that all layers are drawn at, or 0.
#[builtin]
fn layer_get_forced_depth(world: &World) -> f32 {
    world.forced_depth.unwrap_or(0.0)
}

/// The instances on a layer, active or not, oldest first.
pub(crate) fn instances_on(world: &mut World, Layer(layer): Layer) -> Vec<Slot> {
    layer.map(|layer| world.instances.on_layer(layer)).unwrap_or_default()
}

/// Leaves out the layers that scripts do not see.
fn handles_of<'a>(layers: impl IntoIterator<Item = &'a gimlet_world::layers::Layer>) -> Vec<Value> {
    layers.into_iter().filter(|layer| layer.name().is_some()).map(|layer| Layer::value(Some(layer.id))).collect()
}
