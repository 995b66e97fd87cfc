//! Asynchronous events: news that any built-in can post, and that every instance hears after the next Begin Step.

use gimlet_project::{AsyncEvent, Event};
use gimlet_vm::{Context, Error, Result, Root, Value, Vm, variable};

use crate::structures::{MapId, Structures};

gimlet_vm::topic!("Asynchronous functions");

/// More than a game can mean to cause in one frame.
const MOST_WAITING: usize = 1 << 16;

#[derive(Default)]
pub struct AsyncEvents {
    waiting: Vec<(AsyncEvent, Vec<(&'static str, Root)>)>,
    /// The map of the event that is running.
    load: Option<MapId>,
    requests: i32,
}

impl AsyncEvents {
    /// A new id, for a function to return and its event to carry.
    pub fn request_id(vm: &mut Context) -> i32 {
        let events = vm.state.get_mut::<Self>();
        let id = events.requests;
        events.requests = id.checked_add(1).unwrap_or(0);
        id
    }

    /// Queues an event whose `async_load` has these keys and values.
    pub fn post(vm: &mut Context, event: AsyncEvent, load: &[(&'static str, Value)]) -> Result<()> {
        let waiting = &mut vm.state.get_mut::<Self>().waiting;
        if waiting.len() >= MOST_WAITING {
            return Err(Error::new("too many asynchronous events are waiting for the next frame"));
        }
        waiting.push((event, load.iter().map(|&(key, value)| (key, vm.heap.root(value))).collect()));
        Ok(())
    }

    /// Runs the waiting events in order. Any that they post wait for the next call.
    pub fn deliver(vm: &mut Vm, broadcast: fn(&mut Vm, Event) -> Result<()>) -> Result<()> {
        for (event, load) in std::mem::take(&mut vm.state.get_mut::<Self>().waiting) {
            let pairs: Vec<_> = load.iter().map(|(key, value)| (*key, value.get())).collect();
            let map = vm.state.get_mut::<Structures>().create_map(&mut vm.heap, &pairs)?;
            Self::with_load(vm, map, |vm| broadcast(vm, Event::Async(event)))?;
        }
        Ok(())
    }

    /// Runs events with a map for their `async_load`, and then destroys the map.
    pub fn with_load(vm: &mut Vm, map: MapId, events: impl FnOnce(&mut Vm) -> Result<()>) -> Result<()> {
        let outer = vm.state.get_mut::<Self>().load.replace(map);
        let outcome = events(vm);
        vm.state.get_mut::<Self>().load = outer;
        vm.state.get_mut::<Structures>().destroy_map(map);
        outcome
    }
}

/// In an asynchronous event, a map that says what happened. Otherwise -1.
#[variable]
fn async_load(events: &AsyncEvents) -> Value {
    events.load.map_or((-1).into(), |map| map.handle().into())
}
