//! Leaving one room and entering another, and starting and ending the game.

use gimlet_project::{AssetId, Event, RoomId, Space};
use gimlet_system::Clock;
use gimlet_vm::{Error, Result, Vm};

use super::{Kept, PlacedInstance, RoomState};
use crate::hooks::Hooks;
use crate::instances::{LayerOrDepth, Look, Slot, State, Ticket};
use crate::objects::Family;
use crate::{World, events, life};

/// A change that a script has asked for. It cuts the frame short, and few events run until it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    Room(RoomId),
    Restart,
    End,
}

impl World {
    /// Asks for a transition. Nothing overrides the end of the game.
    pub fn request(&mut self, transition: Transition) {
        if self.pending != Some(Transition::End) {
            self.pending = Some(transition);
        }
    }

    pub fn pending(&self) -> Option<Transition> {
        self.pending
    }
}

pub(crate) fn start_game(vm: &mut Vm, room: RoomId) -> Result<()> {
    // What a script's top level or the last game's end has asked for waits until the first room has started.
    let earlier = World::of_mut(vm).pending.take();
    enter(vm, room, &RoomState::empty(), true)?;
    let world = World::of_mut(vm);
    world.pending = world.pending.or(earlier);
    Ok(())
}

pub(crate) fn restart_game(vm: &mut Vm, room: RoomId) -> Result<()> {
    end_game(vm)?;
    start_game(vm, room)
}

pub(crate) fn change_room(vm: &mut Vm, room: RoomId) -> Result<()> {
    end_room(vm)?;
    let world = World::of_mut(vm);
    let is_carried = |world: &World, slot| {
        world.space(slot) != Space::Room
            || world.instances[slot].persistent && world.instances.state(slot) == State::Active
    };
    let staying = |world: &World| -> Vec<Slot> {
        world.instances.present(Family::All).map(Ticket::slot).filter(|&slot| !is_carried(world, slot)).collect()
    };
    if !world.room.persistent {
        clean_up(vm, staying)?;
    }
    let world = World::of_mut(vm);
    world.room.layers.move_ui_to(&mut world.ui.between_rooms);
    let mut state = std::mem::replace(&mut world.room, RoomState::empty());
    if state.persistent
        && let Some(current) = world.rooms.current
    {
        let instances: Vec<_> = staying(world).into_iter().map(|slot| (slot, world.instances.state(slot))).collect();
        instances.iter().for_each(|&(slot, _)| world.instances.set_state(slot, State::Stored));
        world.rooms.all[current].kept = Some(Kept { state: state.clone(), instances });
    } else {
        state.views.destroy_cameras(&mut world.cameras);
    }
    enter(vm, room, &state, false)
}

/// Runs the last events, and leaves no instance and no kept room.
pub(crate) fn end_game(vm: &mut Vm) -> Result<()> {
    World::of_mut(vm).pending = None;
    end_room(vm)?;
    events::announce(vm, Event::GameEnd)?;
    clean_up(vm, |world| world.instances.present(Family::All).map(Ticket::slot).collect())?;
    Hooks::run(vm, |hooks| hooks.game_ended)?;
    let world = World::of_mut(vm);
    (0..world.rooms.all.len()).for_each(|room| world.forget_room(RoomId::from_index(room)));
    world.room.views.destroy_cameras(&mut world.cameras);
    Ok(())
}

fn end_room(vm: &mut Vm) -> Result<()> {
    events::announce(vm, Event::RoomEnd)?;
    Hooks::run(vm, |hooks| hooks.room_ended)
}

/// Removes instances after their Clean Up events, together with any that those events create. Until the last event
/// has run they are only deactivated, so that a later one can still reach their variables.
fn clean_up(vm: &mut Vm, select: impl Fn(&World) -> Vec<Slot>) -> Result<()> {
    for slot in select(World::of(vm)) {
        let instances = &mut World::of_mut(vm).instances;
        if instances.state(slot) != State::Gone && !std::mem::replace(&mut instances[slot].is_ending, true) {
            let outcome = events::perform(vm, slot, Event::CleanUp, None);
            World::of_mut(vm).instances.set_state(slot, State::Inactive);
            outcome?;
        }
    }
    let world = World::of_mut(vm);
    select(world).into_iter().for_each(|slot| world.instances.remove(slot));
    Ok(())
}

fn enter(vm: &mut Vm, room: RoomId, previous: &RoomState, is_game_start: bool) -> Result<()> {
    let world = vm.state.get_mut::<World>();
    world.instances.free_gone(&mut vm.heap);
    let carried: Vec<_> = world.instances.present(Family::All).collect();
    let is_fresh = world.set_stage(room)?;
    for ticket in carried {
        world.carry_over(ticket.slot(), previous);
    }
    let (mut placed, creation_code) = match &world.rooms.all[room] {
        plan if is_fresh => (plan.instances.clone(), plan.creation_code),
        _ => (Vec::new(), None),
    };
    if let Some(speed) = world.room.speed {
        vm.state.get_mut::<Clock>().set_speed(speed.into());
    }
    for shortfall in World::of(vm).rooms.all[room].shortfalls.clone() {
        vm.warn(|_| Error::new(shortfall));
    }
    if is_game_start {
        crate::ui::start(vm);
        placed = World::of(vm).ui.merged_with(placed);
    }
    // They all exist before the first of them runs any code.
    let mut arrivals = Vec::new();
    for (order, placed) in (0..).zip(placed) {
        arrivals.extend(place(vm, &placed, order)?.map(|ticket| (ticket, placed)));
    }
    Hooks::run(vm, |hooks| hooks.room_loaded)?;
    Hooks::build_ui(vm)?;
    let World { instances, with_waits_for_create, .. } = World::of(vm);
    if *with_waits_for_create {
        arrivals.iter().for_each(|(ticket, _)| instances.hide_from_with(ticket.slot(), true));
    }
    for (ticket, placed) in arrivals {
        World::of(vm).instances.hide_from_with(ticket.slot(), false);
        create(vm, ticket, &placed)?;
    }
    if is_game_start {
        World::of_mut(vm).deactivate_hidden_ui();
        events::announce(vm, Event::GameStart)?;
    }
    if let Some(code) = creation_code {
        code.run_alone(vm)?;
    }
    events::announce(vm, Event::RoomStart)
}

/// Runs the code that a placed instance starts with.
pub(crate) fn create(vm: &mut Vm, ticket: Ticket, placed: &PlacedInstance) -> Result<()> {
    let exists = |vm: &Vm| World::of(vm).instances.state(ticket.slot()) != State::Gone;
    let may_run_code = World::of(vm).allows(Event::Create, World::of(vm).instances.variables(ticket.slot()));
    if exists(vm) {
        life::initialise(vm, ticket.slot(), None, |vm, variables| events::define(vm, variables, &placed.definitions))?;
    }
    if let Some(code) = placed.creation_code.filter(|_| may_run_code && exists(vm)) {
        let variables = World::of(vm).instances.variables(ticket.slot());
        code.run(vm, variables, variables)?;
    }
    Ok(())
}

/// Adds a placed instance, unless it is persistent and still about from an earlier visit.
pub(crate) fn place(vm: &mut Vm, placed: &PlacedInstance, order: i64) -> Result<Option<Ticket>> {
    let instances = &World::of(vm).instances;
    if instances.with_id(placed.id).is_some_and(|slot| instances.state(slot) != State::Gone) {
        return Ok(None);
    }
    let place =
        World::of(vm).objects.all[placed.object].depth.map_or(placed.place, |depth| LayerOrDepth::Depth(depth as f32));
    let slot = life::add(vm, Some(placed.id), placed.object, placed.placement.position, place)?;
    let instances = &mut World::of_mut(vm).instances;
    let PlacedInstance { image_index, image_speed, .. } = *placed;
    instances.edit_look(slot, |look| *look = Look { image_index, image_speed, ..look.placed(&placed.placement) });
    instances[slot].stacking = (i64::from(placed.draw_order) << 32) + order;
    Ok(Some(instances.ticket(slot)))
}

impl World {
    /// Makes a room the current one, and says whether it is built afresh rather than found as it was left.
    pub(super) fn set_stage(&mut self, room: RoomId) -> Result<bool> {
        (self.rooms.current, self.rooms.target) = (Some(room), None);
        let kept = self.rooms.all[room].kept.take_if(|kept| kept.state.persistent);
        let is_fresh = kept.is_none();
        if let Some(Kept { state, instances }) = kept {
            self.room = state;
            instances.into_iter().for_each(|(slot, state)| self.instances.set_state(slot, state));
        } else {
            self.forget_room(room);
            self.room = self.rooms.all[room].plan.clone();
            self.room.views.create_cameras(&mut self.cameras)?;
        }
        self.ui.between_rooms.move_ui_to(&mut self.room.layers);
        self.frame_whole_room();
        Ok(is_fresh)
    }

    /// Puts a persistent instance on the layer with the name of its last one, which is made if need be.
    fn carry_over(&mut self, slot: Slot, previous: &RoomState) {
        let LayerOrDepth::Layer(layer) = self.instances[slot].place else { return };
        if layer.space() != Space::Room {
            return;
        }
        let place = previous.layers.get(layer).map_or(LayerOrDepth::Depth(0.0), |old| {
            let layers = &mut self.room.layers;
            let same = old.name.as_deref().and_then(|name| layers.named(name)).map(|layer| layer.id);
            LayerOrDepth::Layer(
                same.unwrap_or_else(|| layers.create(&mut self.layer_ids, old.depth, old.name.clone()).id),
            )
        });
        self.instances.set_layer_or_depth(slot, place);
    }
}
