//! The built-ins for the layer elements that play sequences.

use gimlet_project::{Placement, SequenceElement, SequenceEvent};
use gimlet_stdlib_engine::arguments::{Layer, NOTHING};
use gimlet_vm::{Argument, Context, FromValue, ParameterType, Result, Value, Vm, builtin};
use gimlet_world::World;
use gimlet_world::layers::{Content, ElementId, ElementKind};

use super::definitions::{self, Definitions, SequenceRef};
use super::mirror;
use super::player::{self, Player};
use crate::arguments::report_missing;

/// An element that plays a sequence. One that does not is reported.
#[derive(Clone, Copy)]
struct Element(Option<ElementId>);

impl FromValue<'_> for Element {
    const TYPE: ParameterType = ParameterType::Number;

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let found = value.as_number().map(|id| ElementId(id as i32)).filter(|&id| player::player(vm, id).is_some());
        if found.is_none() {
            report_missing(vm, "sequence element", value)?;
        }
        Ok(Self(found))
    }
}

impl Element {
    fn access<R: Default>(self, vm: &mut Context, act: impl FnOnce(&mut Player) -> R) -> Result<R> {
        self.0.map_or_else(|| Ok(R::default()), |id| player::access(vm, id, act))
    }
}

/// An element with the length of its sequence, which a script may have changed through the sequence's struct.
struct MeasuredElement {
    element: Element,
    length: f32,
}

impl Argument<'_> for MeasuredElement {
    const TYPE: ParameterType = ParameterType::Number;

    fn from_argument(vm: &mut Vm, value: &Value) -> Result<Self> {
        let element = Element::from_value(vm, value)?;
        let Some(id) = element.access(vm, |player| Some(player.sequence))? else {
            return Ok(Self { element, length: 0.0 });
        };
        definitions::refresh(vm, id)?;
        Ok(Self { element, length: vm.state.get::<Definitions>().get(id).map_or(0.0, |sequence| sequence.length) })
    }
}

/// Starts a sequence on a layer, and gives its element, or -1.
#[builtin]
fn layer_sequence_create(
    vm: &mut Vm,
    Layer(layer): Layer,
    x: f32,
    y: f32,
    SequenceRef(sequence): SequenceRef,
) -> Result<i32> {
    let (Some(layer), Some(sequence)) = (layer, sequence) else { return Ok(-1) };
    let (name, placement) = (String::new(), Placement::at([x, y]));
    let source = SequenceElement { name, sequence, placement, head_position: 0.0, speed_scale: 1.0 };
    let (layers, ids) = World::of_mut(vm).target_layers_mut();
    let Some(element) = layers.add(ids, layer, Content::Sequence(Some(source.clone()))) else { return Ok(-1) };
    if World::of(vm).other_target().is_none() {
        player::add(vm, element, &source);
        player::begin(vm, element)?;
    }
    Ok(element.0)
}

/// Removes a sequence element, with the instances that it made.
#[builtin]
fn layer_sequence_destroy(vm: &mut Vm, element: Value) -> Result<()> {
    let planned = element.as_number().map(|id| ElementId(id as i32)).filter(|&id| is_sequence(World::of(vm), id));
    let Element(Some(id)) = planned.map_or_else(|| Element::from_value(vm, &element), |id| Ok(Element(Some(id))))?
    else {
        return Ok(());
    };
    let outcome = player::end(vm, id, &[SequenceEvent::Destroy, SequenceEvent::CleanUp]);
    World::of_mut(vm).target_layers_mut().0.remove(id);
    outcome
}

/// Whether an element is a sequence on a layer.
#[builtin]
fn layer_sequence_exists(world: &World, layer: Value, element: Value) -> bool {
    let id = element.as_number().map(|id| ElementId(id as i32)).filter(|&id| is_sequence(world, id));
    id.and_then(|id| world.target_layers().element(id))
        .is_some_and(|found| Some(found.layer) == Layer::find(world, layer))
}

fn is_sequence(world: &World, id: ElementId) -> bool {
    world.target_layers().element(id).is_some_and(|element| element.content.kind() == ElementKind::Sequence)
}

/// The struct of a playing sequence, or -1.
#[builtin]
fn layer_sequence_get_instance(vm: &mut Context, Element(element): Element) -> Result<Value> {
    Ok(element.map_or(Ok(None), |id| mirror::expose(vm, id))?.map_or(NOTHING, |record| record.0.into()))
}

/// The struct of the sequence that an element plays, or -1.
#[builtin]
fn layer_sequence_get_sequence(vm: &mut Context, element: Element) -> Result<Value> {
    let sequence = element.access(vm, |player| Some(player.sequence))?;
    Ok(sequence.map_or(Ok(None), |id| definitions::expose(vm, id))?.map_or(NOTHING, |record| record.0.into()))
}

/// How many frames long an element's sequence is.
#[builtin]
fn layer_sequence_get_length(element: MeasuredElement) -> f32 {
    element.length
}

/// Lets a sequence carry on, or starts it again if it has finished.
#[builtin]
fn layer_sequence_play(vm: &mut Context, element: MeasuredElement) -> Result<()> {
    element.element.access(vm, |player| player.head.play(element.length))
}

/// Moves a sequence's playhead to a frame.
#[builtin]
fn layer_sequence_headpos(vm: &mut Context, element: MeasuredElement, position: f32) -> Result<()> {
    element.element.access(vm, |player| player.head.position = position.max(0.0).min(element.length))
}

/// The frame that a sequence's playhead is at.
#[builtin]
fn layer_sequence_get_headpos(vm: &mut Context, element: Element) -> Result<f32> {
    element.access(vm, |player| player.head.position)
}

/// Sets which way a sequence plays: `seqdir_right` or `seqdir_left`.
#[builtin]
fn layer_sequence_headdir(vm: &mut Context, element: Element, direction: f32) -> Result<()> {
    element.access(vm, |player| player.head.direction = if direction < 0.0 { -1.0 } else { 1.0 })
}

/// Which way a sequence plays.
#[builtin]
fn layer_sequence_get_headdir(vm: &mut Context, element: Element) -> Result<f32> {
    element.access(vm, |player| player.head.direction)
}

/// Pauses a sequence.
#[builtin]
fn layer_sequence_pause(vm: &mut Context, element: Element) -> Result<()> {
    element.access(vm, |player| player.head.paused = true)
}

/// Whether a sequence is paused.
#[builtin]
fn layer_sequence_is_paused(vm: &mut Context, element: Element) -> Result<bool> {
    element.access(vm, |player| player.head.paused)
}

/// Whether a sequence that plays once has reached its end.
#[builtin]
fn layer_sequence_is_finished(vm: &mut Context, element: Element) -> Result<bool> {
    element.access(vm, |player| player.head.finished)
}

/// Sets the multiplier of the speed of a sequence element.
#[builtin]
fn layer_sequence_speedscale(vm: &mut Context, element: Element, speedscale: f32) -> Result<()> {
    element.access(vm, |player| player.head.speed_scale = speedscale)
}

/// The multiplier of the speed of a sequence element.
#[builtin]
fn layer_sequence_get_speedscale(vm: &mut Context, element: Element) -> Result<f32> {
    element.access(vm, |player| player.head.speed_scale)
}

/// Sets the x position of a sequence element.
#[builtin]
fn layer_sequence_x(vm: &mut Context, element: Element, x: f32) -> Result<()> {
    element.access(vm, |player| player.pose.position.x = x)
}

/// The x position of a sequence element.
#[builtin]
fn layer_sequence_get_x(vm: &mut Context, element: Element) -> Result<f32> {
    element.access(vm, |player| player.pose.position.x)
}

/// Sets the y position of a sequence element.
#[builtin]
fn layer_sequence_y(vm: &mut Context, element: Element, y: f32) -> Result<()> {
    element.access(vm, |player| player.pose.position.y = y)
}

/// The y position of a sequence element.
#[builtin]
fn layer_sequence_get_y(vm: &mut Context, element: Element) -> Result<f32> {
    element.access(vm, |player| player.pose.position.y)
}

/// Sets the horizontal scale of a sequence element.
#[builtin]
fn layer_sequence_xscale(vm: &mut Context, element: Element, xscale: f32) -> Result<()> {
    element.access(vm, |player| player.pose.scale.x = xscale)
}

/// The horizontal scale of a sequence element.
#[builtin]
fn layer_sequence_get_xscale(vm: &mut Context, element: Element) -> Result<f32> {
    element.access(vm, |player| player.pose.scale.x)
}

/// Sets the vertical scale of a sequence element.
#[builtin]
fn layer_sequence_yscale(vm: &mut Context, element: Element, yscale: f32) -> Result<()> {
    element.access(vm, |player| player.pose.scale.y = yscale)
}

/// The vertical scale of a sequence element.
#[builtin]
fn layer_sequence_get_yscale(vm: &mut Context, element: Element) -> Result<f32> {
    element.access(vm, |player| player.pose.scale.y)
}

/// Sets the angle of a sequence element.
#[builtin]
fn layer_sequence_angle(vm: &mut Context, element: Element, angle: f32) -> Result<()> {
    element.access(vm, |player| player.pose.angle = angle)
}

/// The angle of a sequence element.
#[builtin]
fn layer_sequence_get_angle(vm: &mut Context, element: Element) -> Result<f32> {
    element.access(vm, |player| player.pose.angle)
}

/// Sets the tint of a sequence element.
#[builtin]
fn layer_sequence_blend(vm: &mut Context, element: Element, blend: u32) -> Result<()> {
    element.access(vm, |player| player.pose.shade.blend = blend)
}

/// The tint of a sequence element.
#[builtin]
fn layer_sequence_get_blend(vm: &mut Context, element: Element) -> Result<u32> {
    element.access(vm, |player| player.pose.shade.blend)
}

/// Sets the alpha of a sequence element.
#[builtin]
fn layer_sequence_alpha(vm: &mut Context, element: Element, alpha: f32) -> Result<()> {
    element.access(vm, |player| player.pose.shade.alpha = alpha)
}

/// The alpha of a sequence element.
#[builtin]
fn layer_sequence_get_alpha(vm: &mut Context, element: Element) -> Result<f32> {
    element.access(vm, |player| player.pose.shade.alpha)
}
