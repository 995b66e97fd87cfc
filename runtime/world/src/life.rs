//! Creating, copying, changing and destroying instances, with the events that go with that.

use std::rc::Rc;

use gimlet_project::{Event, ObjectId};
use gimlet_vm::{Error, Result, Struct, Vm};

use crate::instances::{Instance, InstanceId, LayerOrDepth, Look, Slot, State};
use crate::objects::Object;
use crate::{Hooks, World, events};

/// Creates an instance: its object's variable definitions, then the members of `presets`, then its Create event, in
/// which `other` is `creator`.
pub fn create(
    vm: &mut Vm,
    object: ObjectId,
    position: [f32; 2],
    place: LayerOrDepth,
    creator: Option<Struct>,
    presets: Option<Struct>,
) -> Result<Slot> {
    let slot = add(vm, None, object, position, place)?;
    initialise(vm, slot, creator, |vm, variables| {
        presets.map_or(Ok(()), |presets| copy_members(vm, presets, variables))
    })?;
    Ok(slot)
}

/// Makes an instance with all the variables of another, and runs no event.
pub fn copy(vm: &mut Vm, original: Slot) -> Result<Slot> {
    let world = vm.state.get_mut::<World>();
    let instances = &mut world.instances;
    let (source, start) = (instances.variables(original), instances[original].start);
    let record = Instance {
        id: instances.new_id()?,
        start: source.position(),
        is_ending: false,
        drawn_by_sequence: false,
        ..instances[original].clone()
    };
    let slot = instances.add(&mut vm.heap, instances.object(original), record, source.member_count())?;
    instances[slot].start = start;
    instances.set_previous(slot, instances.previous(original));
    let variables = instances.variables(slot);
    copy_members(vm, source, variables)?;
    (Hooks::of(vm).instance_arrived)(vm, slot)?;
    Ok(slot)
}

/// Turns an instance into one of another object. With events, the old object's Destroy and Clean Up run, and the new
/// one's variable definitions and Create.
pub fn change(vm: &mut Vm, slot: Slot, object: ObjectId, with_events: bool) -> Result<()> {
    if World::of(vm).instances.state(slot) != State::Active {
        return Ok(());
    }
    if with_events && begin_ending(vm, slot) {
        let outcome = events::perform(vm, slot, Event::Destroy, None)
            .and_then(|()| events::perform(vm, slot, Event::CleanUp, None));
        World::of_mut(vm).instances[slot].is_ending = false;
        outcome?;
    }
    let World { instances, objects, .. } = World::of_mut(vm);
    instances.set_object(slot, object);
    let Object { sprite, mask, .. } = objects.all[object];
    instances.edit_look(slot, |look| (look.sprite, look.mask) = (sprite, mask));
    take_properties(&mut instances[slot], &objects.all[object]);
    if let Some(depth) = objects.all[object].depth {
        instances.set_layer_or_depth(slot, LayerOrDepth::Depth(depth as f32));
    }
    if with_events { initialise(vm, slot, None, |_, _| Ok(())) } else { (Hooks::of(vm).instance_arrived)(vm, slot) }
}

/// Destroys an active instance, after its Destroy event if that is wanted, and its Clean Up event.
pub fn destroy(vm: &mut Vm, slot: Slot, with_destroy_event: bool, destroyer: Option<Struct>) -> Result<()> {
    if World::of(vm).instances.state(slot) != State::Active || !begin_ending(vm, slot) {
        return Ok(());
    }
    let outcome = if with_destroy_event { events::perform(vm, slot, Event::Destroy, destroyer) } else { Ok(()) };
    finish(vm, slot, outcome)
}

/// Removes an instance that is left behind, active or not, after its Clean Up event.
pub(crate) fn clean_up(vm: &mut Vm, slot: Slot) -> Result<()> {
    if begin_ending(vm, slot) { finish(vm, slot, Ok(())) } else { Ok(()) }
}

/// Adds an instance with its object's properties, and runs no code.
pub(crate) fn add(
    vm: &mut Vm,
    id: Option<InstanceId>,
    object: ObjectId,
    position: [f32; 2],
    place: LayerOrDepth,
) -> Result<Slot> {
    let World { instances, objects, .. } = vm.state.get_mut::<World>();
    let (id, properties) = (id.map_or_else(|| instances.new_id(), Ok)?, &objects.all[object]);
    let mut record = Instance::new(id, position, place, Look { mask: properties.mask, ..Look::of(properties.sprite) });
    take_properties(&mut record, properties);
    instances.add(&mut vm.heap, object, record, properties.variable_count)
}

/// Applies the object's variable definitions, then `customise`, then runs the Create event.
pub(crate) fn initialise(
    vm: &mut Vm,
    slot: Slot,
    creator: Option<Struct>,
    customise: impl FnOnce(&mut Vm, Struct) -> Result<()>,
) -> Result<()> {
    (Hooks::of(vm).instance_arrived)(vm, slot)?;
    let world = World::of(vm);
    let (object, variables) = (world.instances.object(slot), world.instances.variables(slot));
    let definitions = Rc::clone(&world.objects.all[object].definitions);
    let may_run = |vm: &Vm| World::of(vm).allows(Event::Create, variables);
    let defined = if may_run(vm) { events::define(vm, variables, &definitions) } else { Ok(()) };
    defined
        .and_then(|()| customise(vm, variables))
        .and_then(|()| {
            if !may_run(vm) && World::of(vm).handler(object, Event::Create).is_some() {
                warn_of_skipped_create(vm, object);
            }
            events::perform(vm, slot, Event::Create, creator)
        })
        .inspect_err(|_| World::of_mut(vm).half_made.push(slot))?;
    World::of_mut(vm).objects.all[object].variable_count = variables.member_count();
    Ok(())
}

/// Explains the errors that would follow in the instance's later events.
fn warn_of_skipped_create(vm: &mut Vm, object: ObjectId) {
    vm.warn(|vm| {
        let name = &World::of(vm).objects.all[object].name;
        Error::new(format!("this `{name}` gets no Create event, because the game has already asked to leave the room"))
            .help("make the object persistent, or create it before the call that leaves")
    });
}

fn take_properties(instance: &mut Instance, object: &Object) {
    (instance.visible, instance.solid, instance.persistent) = (object.visible, object.solid, object.persistent);
}

/// Says no if it has begun already, as when a Destroy event calls `instance_destroy`.
fn begin_ending(vm: &mut Vm, slot: Slot) -> bool {
    !std::mem::replace(&mut World::of_mut(vm).instances[slot].is_ending, true)
}

/// The instance goes even if one of its events throws.
fn finish(vm: &mut Vm, slot: Slot, so_far: Result<()>) -> Result<()> {
    let outcome = so_far.and_then(|()| events::perform(vm, slot, Event::CleanUp, None));
    World::of_mut(vm).instances.remove(slot);
    outcome
}

fn copy_members(vm: &mut Vm, from: Struct, to: Struct) -> Result<()> {
    from.members(&vm.heap).into_iter().try_for_each(|(name, value)| vm.set_member(to, name, value))
}
