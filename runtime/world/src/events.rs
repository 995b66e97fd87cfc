//! Running events: for one instance, or for every instance that has them.

use gimlet_project::{Event, ObjectId};
use gimlet_vm::{Result, Struct, Vm};

use crate::World;
use crate::code::Definition;
use crate::instances::{Slot, Ticket};
use crate::objects::{Family, Handler};
use crate::turns::Turns;

/// The event whose code is running.
#[derive(Clone, Copy, Debug)]
pub struct Running {
    pub event: Event,
    /// The object that the code is written in. There is none for a layer's script.
    pub owner: Option<ObjectId>,
}

impl World {
    /// Whether an instance may run an event now. While a transition is pending, only Clean Up and asynchronous events
    /// run, and for an instance that will outlast the room, also Create, Destroy, Alarm and Other events.
    #[inline]
    pub(crate) fn allows(&self, event: Event, this: Struct) -> bool {
        self.pending.is_none() || self.allows_while_leaving(event, this)
    }

    #[cold]
    fn allows_while_leaving(&self, event: Event, this: Struct) -> bool {
        let lasts =
            self.room.persistent || self.instances.owning(this).is_some_and(|slot| self.instances[slot].persistent);
        let is_other = event.numbers().0 == Event::GameStart.numbers().0;
        match event {
            Event::CleanUp | Event::Async(_) => true,
            Event::Create | Event::Destroy | Event::Alarm(_) => lasts,
            _ => lasts && is_other,
        }
    }
}

/// Runs an instance's event, if its object has it. `other` is the instance itself unless it is given.
pub fn perform(vm: &mut Vm, slot: Slot, event: Event, other: Option<Struct>) -> Result<()> {
    let instances = &World::of(vm).instances;
    let (object, variables) = (instances.object(slot), instances.variables(slot));
    perform_as(vm, object, event, variables, other.unwrap_or(variables))
}

/// Runs an object's event, if it has it, with any `self`.
pub fn perform_as(vm: &mut Vm, object: ObjectId, event: Event, this: Struct, other: Struct) -> Result<()> {
    let handler = World::of(vm).handler(object, event);
    handler.map_or(Ok(()), |handler| run(vm, handler, this, other))
}

/// Runs the parent's code for the running event.
pub fn perform_inherited(vm: &mut Vm, this: Struct, other: Struct) -> Result<()> {
    let world = World::of(vm);
    let Some(Running { event, owner: Some(owner) }) = world.running() else { return Ok(()) };
    world.instances.hierarchy().parent(owner).map_or(Ok(()), |parent| perform_as(vm, parent, event, this, other))
}

/// Runs an event for every active instance that has it: object by object, and oldest first. Instances that arrive
/// meanwhile are left out.
pub fn broadcast(vm: &mut Vm, event: Event) -> Result<()> {
    broadcast_if(vm, event, |_, _| true)
}

/// Like [`broadcast`], asking of each instance when its turn comes.
#[inline]
pub fn broadcast_if(vm: &mut Vm, event: Event, mut is_due: impl FnMut(&mut Vm, Slot) -> bool) -> Result<()> {
    let world = World::of(vm);
    let Some(listeners) = world.objects.listeners(event).cloned() else { return Ok(()) };
    let mut turns = Turns::new(world);
    for &(object, handler) in &*listeners {
        if World::of(vm).instances.tickets_of(object).is_empty() {
            continue;
        }
        let (function, mut queue) = (handler.code.function(vm), turns.queue(vm, object));
        during(vm, event, Some(handler.owner), |vm| {
            vm.run_each(
                function,
                #[inline(always)]
                |vm| loop {
                    let (slot, variables) = queue.next_in_run(vm, event)?;
                    if is_due(vm, slot) {
                        return Some(variables);
                    }
                },
            )
        })?;
        // Any run of turns that this is inside has to be checked afresh.
        vm.state.end_loans();
    }
    Ok(())
}

/// Runs an event of the room or the game for every active instance, oldest first.
pub(crate) fn announce(vm: &mut Vm, event: Event) -> Result<()> {
    let world = World::of(vm);
    let has_it = |ticket: &Ticket| world.handler(world.instances.object(ticket.slot()), event).is_some();
    for ticket in world.instances.active(Family::All).filter(has_it).collect::<Vec<_>>() {
        if World::of(vm).instances.is_active(ticket) {
            perform(vm, ticket.slot(), event, None)?;
        }
    }
    Ok(())
}

/// Sets variables from their definitions.
pub(crate) fn define(vm: &mut Vm, variables: Struct, definitions: &[Definition]) -> Result<()> {
    definitions.iter().try_for_each(|definition| definition.apply(vm, variables))
}

#[inline]
pub(crate) fn run(vm: &mut Vm, handler: Handler, this: Struct, other: Struct) -> Result<()> {
    if !World::of(vm).allows(handler.event, this) {
        return Ok(());
    }
    during(vm, handler.event, Some(handler.owner), |vm| handler.code.run(vm, this, other))
}

#[inline]
pub(crate) fn during(
    vm: &mut Vm,
    event: Event,
    owner: Option<ObjectId>,
    body: impl FnOnce(&mut Vm) -> Result<()>,
) -> Result<()> {
    let outer = World::of(vm).running.replace(Some(Running { event, owner }));
    let outcome = body(vm);
    World::of(vm).running.set(outer);
    outcome
}
