//! Creating, copying, changing and destroying instances.

use std::rc::Rc;

use gimlet_project::{Event, Legacy, Project};
use gimlet_vm::{Context, Error, FromValue, Result, Struct, This, Value, Vm, builtin};
use gimlet_world::instances::{LayerOrDepth, Slot};
use gimlet_world::{World, events, life};
use smallvec::SmallVec;

use crate::arguments::{InstanceLayer, Object, Who, caller, instance_or_noone};

/// Creates an instance at a depth, and gives its id. The struct's members are set before its Create event.
#[builtin]
fn instance_create_depth(
    vm: &mut Vm,
    x: f32,
    y: f32,
    depth: f32,
    object: Object,
    variables: Option<Struct>,
) -> Result<Value> {
    create(vm, object, [x, y], LayerOrDepth::Depth(depth), variables)
}

/// Creates an instance on a layer, and gives its id. The struct's members are set before its Create event.
#[builtin]
fn instance_create_layer(
    vm: &mut Vm,
    this: This,
    x: f32,
    y: f32,
    layer: Value,
    object: Object,
    variables: Option<Struct>,
) -> Result<Value> {
    let world = World::of(vm);
    // `layer` is -1 in an instance that has only a depth, and what it creates on "its layer" joins it there.
    let own_place = world.instances.owning(this.0).map(|slot| world.instances[slot].layer_or_depth());
    let place = match own_place {
        Some(place @ LayerOrDepth::Depth(_)) if layer.as_number() == Some(-1.0) => place,
        _ => match InstanceLayer::from_value(vm, &layer) {
            Ok(InstanceLayer(layer)) => LayerOrDepth::Layer(layer),
            // GameMaker stops for a name that it cannot find, and goes on without the instance for a number.
            Err(missing) if layer.as_number().is_some() => {
                vm.warn(|_| missing.help("no instance was created: name a layer, or use `instance_create_depth`"));
                return Ok(instance_or_noone(World::of(vm), None));
            }
            Err(missing) => return Err(missing),
        },
    };
    create(vm, object, [x, y], place, variables)
}

/// Destroys this instance, or those given. The Destroy event runs unless it is turned off, and Clean Up always does.
#[builtin]
fn instance_destroy(vm: &mut Vm, this: This, instances: &[Value]) -> Result<()> {
    let doomed: SmallVec<[Slot; 4]> = match instances.first() {
        Some(who) => Who::from_value(vm, who)?.active(World::of(vm)).collect(),
        None if this.0.is_instance() => World::of(vm).instances.owning(this.0).into_iter().collect(),
        None => return caller(World::of(vm), this).map(drop),
    };
    let with_event = instances.get(1).filter(|flag| !flag.is_undefined()).map_or(Ok(true), |flag| flag.to_bool())?;
    doomed.into_iter().try_for_each(|slot| life::destroy(vm, slot, with_event, Some(this.0)))
}

/// Makes a copy of this instance, with or without its Create event, and gives its id.
#[builtin]
fn instance_copy(vm: &mut Vm, this: This, run_create: bool) -> Result<Value> {
    let original = caller(World::of(vm), this)?;
    let slot = life::copy(vm, original)?;
    if run_create {
        events::perform(vm, slot, Event::Create, Some(this.0))?;
    }
    Ok(World::of(vm).instances.handle(slot))
}

/// Turns this instance into one of another object, with or without the Destroy, Clean Up and Create events.
#[builtin]
fn instance_change(vm: &mut Vm, this: This, Object(object): Object, run_events: bool) -> Result<()> {
    check_change_is_allowed(vm)?;
    let slot = caller(World::of(vm), this)?;
    life::change(vm, slot, object, run_events)
}

pub(crate) fn check_change_is_allowed(vm: &Context) -> Result<()> {
    if vm.state.get::<Rc<Project>>().dialect.has(Legacy::InstanceChange) {
        return Ok(());
    }
    Err(Error::new(
        "this game's options forbid it: destroy the instance and create another, or turn on \"Allow instance_change\" \
         (`legacy_instance_change` in `game.toml`)",
    ))
}

fn create(
    vm: &mut Vm,
    Object(object): Object,
    position: [f32; 2],
    place: LayerOrDepth,
    variables: Option<Struct>,
) -> Result<Value> {
    let slot = life::create(vm, object, position, place, Some(vm.scope().this), variables)?;
    Ok(World::of(vm).instances.handle(slot))
}
