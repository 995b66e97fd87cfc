//! Running events from code, and asking which one is running.

use gimlet_project::{Event, ObjectId};
use gimlet_stdlib_data::asynchronous::AsyncEvents;
use gimlet_stdlib_data::structures::MapId;
use gimlet_vm::{Context, Error, HandleKind, Result, Scope, This, Value, Vm, builtin, variable};
use gimlet_world::{World, events};

use crate::arguments::{Object, caller, handle};

gimlet_vm::topic!("Object events");

const USER_EVENTS: u8 = 16;

/// Runs the parent object's code for the current event.
#[builtin]
fn event_inherited(vm: &mut Vm) -> Result<()> {
    let Scope { this, other } = vm.scope();
    events::perform_inherited(vm, this, other)
}

/// Runs one of this instance's events, given by `ev_` constants.
#[builtin]
fn event_perform(vm: &mut Vm, this: This, event_type: u32, number: u32) -> Result<()> {
    let object = own_object(vm, this)?;
    event_perform_object(vm, Object(object), event_type, number)
}

/// Runs an event of any object, with this instance as `self`.
#[builtin]
fn event_perform_object(vm: &mut Vm, Object(object): Object, event_type: u32, number: u32) -> Result<()> {
    let exists =
        |event: &Event| !matches!(*event, Event::Collision(other) if World::of(vm).objects.all.get(other).is_none());
    // Create, Destroy and Clean Up are named by their type alone.
    let alone = || {
        Event::from_numbers(event_type, 0)
            .filter(|event| matches!(event, Event::Create | Event::Destroy | Event::CleanUp))
    };
    match Event::from_numbers(event_type, number).filter(exists).or_else(alone) {
        Some(event) => perform(vm, object, event),
        None => {
            vm.warn(|_| {
                Error::new(format!("there is no event of type {event_type} and number {}", number.cast_signed()))
            });
            Ok(())
        }
    }
}

/// Runs one of this instance's 16 user events.
#[builtin]
fn event_user(vm: &mut Vm, this: This, number: i32) -> Result<()> {
    let object = own_object(vm, this)?;
    let user = u8::try_from(number).ok().filter(|&user| user < USER_EVENTS);
    let user = user
        .ok_or_else(|| Error::new(format!("there is no user event {number}: they go from 0 to {}", USER_EVENTS - 1)))?;
    perform(vm, object, Event::User(user))
}

/// Runs an asynchronous event for every instance, with a map for `async_load` that is destroyed afterwards.
#[builtin]
fn event_perform_async(vm: &mut Vm, event: u32, map: MapId) -> Result<()> {
    let (other_type, _) = Event::GameStart.numbers();
    match Event::from_numbers(other_type, event) {
        Some(event @ Event::Async(_)) => AsyncEvents::with_load(vm, map, |vm| events::broadcast(vm, event)),
        _ => Err(Error::expected("one of the `ev_async_` constants", event.into())),
    }
}

/// The type of the running event, such as `ev_step`.
#[variable]
fn event_type(world: &World) -> f64 {
    world.running().map_or(-1.0, |running| running.event.numbers().0.into())
}

/// Which event of its type is running, such as `ev_step_end`.
#[variable]
fn event_number(world: &World) -> f64 {
    world.running().map_or(-1.0, |running| running.event.numbers().1.into())
}

/// The object whose event is running.
#[variable]
fn event_object(world: &World) -> Value {
    handle(HandleKind::Object, world.running().and_then(|running| running.owner).map(|owner| owner.0))
}

fn own_object(vm: &Context, this: This) -> Result<ObjectId> {
    let world = World::of(vm);
    Ok(world.instances.object(caller(world, this)?))
}

fn perform(vm: &mut Vm, object: ObjectId, event: Event) -> Result<()> {
    let Scope { this, other } = vm.scope();
    events::perform_as(vm, object, event, this, other)
}
