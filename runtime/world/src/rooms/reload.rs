//! Following an edit of a room while the game runs.

use gimlet_project::{self as project, RoomId};
use gimlet_vm::{Error, Vm};
use rustc_hash::FxHashMap;

use super::{PlacedInstance, Room, RoomState, Views, transition};
use crate::instances::{InstanceId, LayerOrDepth, State};
use crate::{World, life};

impl World {
    /// Brings a room's plan up to date, and its layers wherever they are in use. `fresh` is `new`, newly loaded.
    pub(crate) fn reload_room(&mut self, id: RoomId, old: &project::Room, new: &project::Room, mut fresh: Room) {
        let update = |state: &mut RoomState| {
            state.layers.reload(old, new, &fresh.plan.layers);
            state.size = if old.size == new.size { state.size } else { new.size };
            state.persistent = if old.persistent == new.persistent { state.persistent } else { new.persistent };
        };
        if self.rooms.current == Some(id) {
            update(&mut self.room);
        }
        let room = &mut self.rooms.all[id];
        room.edit(update);
        for (placed, instance) in fresh.instances.iter_mut().zip(&new.instances) {
            let layer = room.plan.layers.named(&new.layers[instance.layer].name);
            placed.place = layer.map_or(LayerOrDepth::Depth(0.0), |layer| LayerOrDepth::Layer(layer.id));
        }
        let plan = RoomState { layers: std::mem::take(&mut room.plan.layers), views: Views::load(new), ..fresh.plan };
        *room = Room { plan, kept: room.kept.take(), ..fresh };
    }
}

/// Removes, moves and creates the instances of the current room that an edit has removed, moved or added.
pub(crate) fn reload_instances(vm: &mut Vm, id: RoomId, old: &project::Room, errors: &mut Vec<Error>) {
    let mut before: FxHashMap<_, _> = old.instances.iter().map(|was| (InstanceId(was.id.cast_signed()), was)).collect();
    let mut arrivals = Vec::new();
    for (order, placed) in (0..).zip(World::of(vm).rooms.all[id].instances.clone()) {
        match before.get(&placed.id).filter(|was| was.object == placed.object) {
            Some(was) => {
                if was.placement != placed.placement {
                    move_instance(vm, &placed);
                }
                before.remove(&placed.id);
            }
            None => arrivals.push((order, placed)),
        }
    }
    for id in old.instances.iter().map(|was| InstanceId(was.id.cast_signed())).filter(|id| before.contains_key(id)) {
        let instances = &World::of(vm).instances;
        if let Some(slot) = instances.with_id(id).filter(|&slot| instances.state(slot) != State::Gone) {
            errors.extend(life::clean_up(vm, slot).err());
        }
    }
    let mut added = Vec::new();
    for (order, placed) in arrivals {
        match transition::place(vm, &placed, order) {
            Ok(ticket) => added.extend(ticket.map(|ticket| (ticket, placed))),
            Err(error) => errors.push(error),
        }
    }
    errors.extend(added.iter().filter_map(|(ticket, placed)| transition::create(vm, *ticket, placed).err()));
}

fn move_instance(vm: &mut Vm, placed: &PlacedInstance) {
    let instances = &mut vm.state.get_mut::<World>().instances;
    let Some(slot) = instances.with_id(placed.id) else { return };
    instances.variables(slot).set_position(&mut vm.heap, placed.placement.position);
    instances[slot].start = placed.placement.position;
    instances.edit_look(slot, |look| *look = look.placed(&placed.placement));
}
