//! Lights, which shade vertices that have normals.

use gimlet_graphics::device::{LIGHTS, Light, LightKind};
use gimlet_graphics::{Colour, Graphics};
use gimlet_vm::{Context, EffectClass, Error, FromValue, ParameterType, Value, builtin, constants};

gimlet_vm::topic!("Lighting");

constants! { lighttype_dir = 0, lighttype_point = 1 }

struct LightIndex(usize);

impl FromValue<'_> for LightIndex {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(vm: &mut Context, value: &Value) -> gimlet_vm::Result<Self> {
        let index = Some(usize::from_value(vm, value)?).filter(|&index| index < LIGHTS);
        index.map(Self).ok_or_else(|| Error::expected(&format!("a light from 0 to {}", LIGHTS - 1), *value))
    }
}

fn light(graphics: &mut Graphics, LightIndex(index): LightIndex) -> &mut Light {
    &mut graphics.canvas.state_mut().lighting.lights[index]
}

/// Switches lighting on or off.
#[builtin]
fn draw_set_lighting(graphics: &mut Graphics, enable: bool) {
    graphics.canvas.state_mut().lighting.enabled = enable;
}

/// Whether lighting is on.
#[builtin]
fn draw_get_lighting(graphics: &Graphics) -> bool {
    graphics.canvas.state().lighting.enabled
}

/// Sets the colour of the light that reaches everything.
#[builtin]
fn draw_light_define_ambient(graphics: &mut Graphics, colour: u32) {
    graphics.canvas.state_mut().lighting.ambient = Colour::new(colour, 1.0);
}

/// The colour of the light that reaches everything.
#[builtin]
fn draw_light_get_ambient(graphics: &Graphics) -> u32 {
    graphics.canvas.state().lighting.ambient.to_gml()
}

/// Makes a light shine everywhere in one direction.
#[builtin]
fn draw_light_define_direction(graphics: &mut Graphics, index: LightIndex, x: f32, y: f32, z: f32, colour: u32) {
    let (light, length) = (light(graphics, index), x.hypot(y).hypot(z).max(f32::MIN_POSITIVE));
    light.kind = LightKind::Directional { direction: [x, y, z].map(|part| part / length) };
    light.colour = Colour::new(colour, 1.0);
}

/// Makes a light shine from a point, fading out over its range.
#[builtin]
fn draw_light_define_point(
    graphics: &mut Graphics,
    index: LightIndex,
    x: f32,
    y: f32,
    z: f32,
    range: f32,
    colour: u32,
) {
    let light = light(graphics, index);
    (light.kind, light.colour) = (LightKind::Point { position: [x, y, z], range }, Colour::new(colour, 1.0));
}

/// Switches one light on or off.
#[builtin]
fn draw_light_enable(graphics: &mut Graphics, index: LightIndex, enable: bool) {
    light(graphics, index).enabled = enable;
}

/// An array of whether a light is on, its type, its x, y and z, its range and its colour.
#[builtin]
fn draw_light_get(graphics: &Graphics, LightIndex(index): LightIndex) -> [Value; 7] {
    let light = graphics.canvas.state().lighting.lights[index];
    let (kind, [x, y, z], range) = match light.kind {
        LightKind::Directional { direction } => (0, direction, 1.0),
        LightKind::Point { position, range } => (1, position, range),
    };
    [light.enabled.into(), kind.into(), x.into(), y.into(), z.into(), range.into(), light.colour.to_gml().into()]
}
