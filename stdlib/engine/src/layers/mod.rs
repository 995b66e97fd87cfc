//! Layers and their elements. These functions act on the target room, which is normally the current one.
//!
//! As in GameMaker, a layer or an element that is not there is no error: the call warns, and a question gives -1.

mod backgrounds;
mod elements;
pub mod filtering;
pub(crate) mod filters;
mod general;
mod sprites;
mod text;
mod tile_data;
mod tilemaps;
mod tiles;

use gimlet_vm::{HandleKind, Result, Value};
use gimlet_world::World;
use gimlet_world::layers::{Content, ElementId, ElementKind};

pub(crate) use self::general::instances_on;
use crate::arguments::{Layer, NOTHING};

gimlet_vm::topic!("Layers");

/// Declares an argument that is an element of one kind, and the functions that test for and destroy one.
macro_rules! element_kind {
    ($argument:ident($variant:ident: $type:ty), $noun:literal, $exists:ident, $destroy:ident) => {
        element_kind!($argument($variant: $type), $noun, $destroy);

        /// Tells whether an element of this kind is on a layer.
        #[builtin]
        fn $exists(world: &World, layer: Value, element: Value) -> bool {
            let id = super::element_id(element);
            let own_layer =
                $argument(id).get(world).and(world.target_layers().element(id)).map(|element| element.layer);
            own_layer.is_some() && own_layer == Layer::find(world, layer)
        }
    };
    ($argument:ident($variant:ident: $type:ty), $noun:literal, $destroy:ident) => {
        #[derive(Clone, Copy)]
        struct $argument(gimlet_world::layers::ElementId);

        impl $argument {
            #[inline]
            fn get(self, world: &World) -> Option<&$type> {
                let element = world.target_layers().element(self.0)?;
                if let Content::$variant(content) = &element.content { Some(content) } else { None }
            }

            fn get_mut(self, world: &mut World) -> Option<&mut $type> {
                let content = world.target_layers_mut().0.content_mut(self.0)?;
                if let Content::$variant(content) = content { Some(content) } else { None }
            }
        }

        impl gimlet_vm::FromValue<'_> for $argument {
            const TYPE: gimlet_vm::ParameterType = gimlet_vm::ParameterType::Number;

            #[inline]
            fn from_value(vm: &mut gimlet_vm::Context, &value: &Value) -> gimlet_vm::Result<Self> {
                let element = Self(super::element_id(value));
                if element.get(World::of(vm)).is_none() {
                    vm.warn(|_| gimlet_vm::Error::expected(concat!($noun, " of this room"), value));
                }
                Ok(element)
            }
        }

        /// Takes an element of this kind off its layer for good.
        #[builtin]
        fn $destroy(world: &mut World, element: $argument) {
            if element.get(world).is_some() {
                world.target_layers_mut().0.remove(element.0);
            }
        }
    };
}
use element_kind;

/// Declares a function that gives, and one that sets, each of some properties of an element.
macro_rules! element_properties {
    ($argument:ident; $(
        #[doc = $doc:tt]
        $get:ident, $set:ident $(or $alias:tt)?: $type:ty = |$element:ident| $field:expr $(, as $wrapper:ident)?;
    )*) => {$(
        /// Gives
        #[doc = $doc]
        #[builtin]
        fn $get(world: &World, heap: &mut gimlet_vm::Heap, element: $argument) -> gimlet_vm::Result<Value> {
            element.get(world).map_or(Ok($crate::arguments::NOTHING), |$element| {
                gimlet_vm::IntoValue::into_value($($wrapper)?($field), heap)
            })
        }

        /// Sets
        #[doc = $doc]
        #[builtin($(alias = $alias)?)]
        fn $set(world: &mut World, element: $argument, value: $type) {
            $(let $wrapper(value) = value;)?
            if let Some($element) = element.get_mut(world) {
                $field = value;
            }
        }
    )*};
}
use element_properties;

/// An element's id is a plain number, or for a tile map a handle. Anything else is no element.
#[inline]
fn element_id(value: Value) -> ElementId {
    ElementId(value.as_index_of(HandleKind::Tilemap).unwrap_or(-1))
}

pub(crate) fn element_value(id: ElementId, kind: ElementKind) -> Value {
    if kind == ElementKind::Tilemap { HandleKind::Tilemap.handle(id.0).into() } else { id.0.into() }
}

/// Puts an element on a layer, and gives its id or -1.
fn add(world: &mut World, Layer(layer): Layer, content: Content) -> Result<Value> {
    let ((layers, ids), kind) = (world.target_layers_mut(), content.kind());
    layers.check_room()?;
    Ok(layer.and_then(|layer| layers.add(ids, layer, content)).map_or(NOTHING, |id| element_value(id, kind)))
}

/// The id of a layer's first element of a kind, and with a name if one is given, or -1.
fn find(world: &World, Layer(layer): Layer, kind: ElementKind, name: Option<&str>) -> Value {
    let layers = world.target_layers();
    let mut contents = layer.and_then(|layer| layers.get(layer)).into_iter().flat_map(|layer| layers.contents(layer));
    let found = contents.find(|(_, content)| content.kind() == kind && (name.is_none() || content.name() == name));
    found.map_or(NOTHING, |(id, _)| element_value(id, kind))
}
