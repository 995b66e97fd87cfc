//! The layer elements of particle systems.

use gimlet_animation::Pose;
use gimlet_animation::particles::{AssetId, SystemId};
use gimlet_stdlib_engine::arguments::Layer;
use gimlet_vm::{Context, FromValue, ParameterType, Result, Value, builtin};
use gimlet_world::World;
use gimlet_world::layers::{ElementId, ElementKind};

use super::homes::Homes;
use crate::arguments::{Known, report_missing};

/// The system of an element.
struct Element(Known<SystemId>);

impl FromValue<'_> for Element {
    const TYPE: ParameterType = ParameterType::Number;

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let system = value.as_number().and_then(|id| vm.state.get::<Homes>().system(ElementId(id as i32)));
        if system.is_none() {
            report_missing(vm, "particle system element", value)?;
        }
        Ok(Self(Known(system)))
    }
}

impl Element {
    fn pose<R: Default>(self, vm: &mut Context, act: impl FnOnce(&mut Pose) -> R) -> R {
        self.0.read(vm, |system| act(&mut system.element))
    }
}

/// The particle system element that has this name in the room editor, or -1.
#[builtin]
fn layer_particle_get_id(world: &World, Layer(layer): Layer, name: &str) -> i32 {
    let layers = world.target_layers();
    let mut contents = layer.and_then(|layer| layers.get(layer)).into_iter().flat_map(|layer| layers.contents(layer));
    let found = contents.find(|(_, content)| content.kind() == ElementKind::Particles && content.name() == Some(name));
    found.map_or(-1, |(id, _)| id.0)
}

/// The particle system of an element.
#[builtin]
fn layer_particle_get_instance(Element(element): Element) -> Known<SystemId> {
    element
}

/// The asset that an element's system was made from, or -1.
#[builtin]
fn layer_particle_get_system(vm: &mut Context, Element(element): Element) -> Known<AssetId> {
    Known(element.read(vm, |system| system.asset))
}

/// Sets the x position of a particle system element.
#[builtin]
fn layer_particle_x(vm: &mut Context, element: Element, x: f32) {
    element.pose(vm, |pose| pose.position.x = x);
}

/// The x position of a particle system element.
#[builtin]
fn layer_particle_get_x(vm: &mut Context, element: Element) -> f32 {
    element.pose(vm, |pose| pose.position.x)
}

/// Sets the y position of a particle system element.
#[builtin]
fn layer_particle_y(vm: &mut Context, element: Element, y: f32) {
    element.pose(vm, |pose| pose.position.y = y);
}

/// The y position of a particle system element.
#[builtin]
fn layer_particle_get_y(vm: &mut Context, element: Element) -> f32 {
    element.pose(vm, |pose| pose.position.y)
}

/// Sets the horizontal scale of a particle system element.
#[builtin]
fn layer_particle_xscale(vm: &mut Context, element: Element, xscale: f32) {
    element.pose(vm, |pose| pose.scale.x = xscale);
}

/// The horizontal scale of a particle system element.
#[builtin]
fn layer_particle_get_xscale(vm: &mut Context, element: Element) -> f32 {
    element.pose(vm, |pose| pose.scale.x)
}

/// Sets the vertical scale of a particle system element.
#[builtin]
fn layer_particle_yscale(vm: &mut Context, element: Element, yscale: f32) {
    element.pose(vm, |pose| pose.scale.y = yscale);
}

/// The vertical scale of a particle system element.
#[builtin]
fn layer_particle_get_yscale(vm: &mut Context, element: Element) -> f32 {
    element.pose(vm, |pose| pose.scale.y)
}

/// Sets the angle of a particle system element.
#[builtin]
fn layer_particle_angle(vm: &mut Context, element: Element, angle: f32) {
    element.pose(vm, |pose| pose.angle = angle);
}

/// The angle of a particle system element.
#[builtin]
fn layer_particle_get_angle(vm: &mut Context, element: Element) -> f32 {
    element.pose(vm, |pose| pose.angle)
}

/// Sets the tint of a particle system element.
#[builtin]
fn layer_particle_blend(vm: &mut Context, element: Element, blend: u32) {
    element.pose(vm, |pose| pose.shade.blend = blend);
}

/// The tint of a particle system element.
#[builtin]
fn layer_particle_get_blend(vm: &mut Context, element: Element) -> u32 {
    element.pose(vm, |pose| pose.shade.blend)
}

/// Sets the alpha of a particle system element.
#[builtin]
fn layer_particle_alpha(vm: &mut Context, element: Element, alpha: f32) {
    element.pose(vm, |pose| pose.shade.alpha = alpha);
}

/// The alpha of a particle system element.
#[builtin]
fn layer_particle_get_alpha(vm: &mut Context, element: Element) -> f32 {
    element.pose(vm, |pose| pose.shade.alpha)
}
