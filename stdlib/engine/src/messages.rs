//! Broadcast messages, and the `event_data` that comes with them.

use gimlet_project::Event;
use gimlet_stdlib_data::structures::{MapId, Structures};
use gimlet_vm::{HandleKind, Result, Value, Vm, variable};
use gimlet_world::layers::ElementId;
use gimlet_world::{World, events};

gimlet_vm::topic!("Object events");

#[derive(Default)]
pub(crate) struct EventData(Option<MapId>);

/// In a Broadcast Message or gesture event, a map that says what happened. Otherwise -1.
#[variable]
fn event_data(data: &EventData) -> Value {
    data.0.map_or(HandleKind::Map.handle(-1), MapId::handle).into()
}

/// Sends out the messages that sprites have reached in this frame.
pub fn deliver_sprite_messages(vm: &mut Vm) -> Result<()> {
    let broadcasts = std::mem::take(&mut World::of_mut(vm).broadcasts);
    broadcasts.iter().try_for_each(|sent| broadcast_message(vm, "sprite event", &sent.message, sent.sender, |_| Ok(())))
}

/// Runs every Broadcast Message event, and then `other_listeners` with the same `event_data`.
pub fn broadcast_message(
    vm: &mut Vm,
    event_type: &str,
    message: &str,
    sender: ElementId,
    other_listeners: impl FnOnce(&mut Vm) -> Result<()>,
) -> Result<()> {
    let pairs = [
        ("event_type", vm.heap.string(event_type)?.into()),
        ("message", vm.heap.string(message)?.into()),
        ("element_id", sender.0.into()),
    ];
    with_event_data(vm, &pairs, |vm| events::broadcast(vm, Event::BroadcastMessage).and_then(|()| other_listeners(vm)))
}

/// Runs events with a map of these keys and values for their `event_data`.
pub(crate) fn with_event_data(
    vm: &mut Vm,
    pairs: &[(&str, Value)],
    events: impl FnOnce(&mut Vm) -> Result<()>,
) -> Result<()> {
    let map = vm.state.get_mut::<Structures>().create_map(&mut vm.heap, pairs)?;
    let outer = vm.state.get_mut::<EventData>().0.replace(map);
    let outcome = events(vm);
    vm.state.get_mut::<EventData>().0 = outer;
    vm.state.get_mut::<Structures>().destroy_map(map);
    outcome
}
