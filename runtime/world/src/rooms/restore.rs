//! The steps by which a saved game takes the place of the running one. No instance has an event for any of them.
//!
//! First [`abandon`] the game. Then for each room [`open`] it, [`add_instance`]s and [`finish`] it, and [`keep`] all but
//! the last.

use gimlet_project::{AssetId, ObjectId, RoomId, Space};
use gimlet_vm::{Result, Vm};

use super::{Kept, RoomState};
use crate::hooks::{Hook, Hooks};
use crate::instances::{Instance, InstanceId, LayerOrDepth, Slot, State};
use crate::layers::{Layer, LayerId};
use crate::objects::Family;
use crate::{World, life};

/// A room that has state of its own. UI layers and their instances are no part of it.
#[derive(Debug)]
pub struct LiveRoom<'a> {
    pub id: RoomId,
    pub name: &'a str,
    pub state: &'a RoomState,
    /// Oldest first.
    pub instances: Vec<(Slot, State)>,
}

impl LiveRoom<'_> {
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.state.layers.all().filter(|layer| layer.id.space() == Space::Room)
    }
}

impl World {
    /// The persistent rooms that the game has left, and then the current one.
    pub fn live_rooms(&self) -> Vec<LiveRoom<'_>> {
        let kept = self.rooms.all.with_ids().filter_map(|(id, room)| {
            let kept = room.kept.as_ref().filter(|kept| kept.state.persistent)?;
            Some(LiveRoom { id, name: &room.name, state: &kept.state, instances: kept.instances.clone() })
        });
        let current = self.rooms.current.map(|room| LiveRoom {
            id: room,
            name: &self.rooms.all[room].name,
            state: &self.room,
            instances: self.instances_off_ui(),
        });
        kept.chain(current).collect()
    }

    /// A layer of the current room, or of a persistent one that the game has left.
    pub fn live_layer_mut(&mut self, room: RoomId, id: LayerId) -> Option<&mut Layer> {
        if self.rooms.current == Some(room) {
            return self.room.layers.get_mut(id);
        }
        self.rooms.all[room].kept.as_mut()?.state.layers.get_mut(id)
    }

    pub fn room_named(&self, name: &str) -> Option<RoomId> {
        self.rooms.all.with_ids().find(|(_, room)| room.name == name).map(|(id, _)| id)
    }

    fn instances_off_ui(&self) -> Vec<(Slot, State)> {
        let slots = self.instances.present(Family::All).map(|ticket| ticket.slot());
        slots.filter(|&slot| self.space(slot) == Space::Room).map(|slot| (slot, self.instances.state(slot))).collect()
    }

    fn take_room(&mut self) -> RoomState {
        self.room.layers.move_ui_to(&mut self.ui.between_rooms);
        std::mem::replace(&mut self.room, RoomState::empty())
    }
}

impl Instance {
    /// Orders the drawing at one depth.
    pub fn stacking(&self) -> i64 {
        self.stacking
    }
}

/// Empties the world but for its UI layers. No new instance will get an id up to `last_id`. `drop_kept` ends what
/// other subsystems keep for persistent rooms.
pub fn abandon(vm: &mut Vm, last_id: InstanceId, drop_kept: Hook) -> Result<()> {
    World::of_mut(vm).room.persistent = false;
    Hooks::run(vm, |hooks| hooks.room_ended)?;
    drop_kept(vm)?;
    let world = World::of_mut(vm);
    world.instances_off_ui().into_iter().for_each(|(slot, _)| world.instances.remove(slot));
    (0..world.rooms.all.len()).for_each(|room| world.forget_room(RoomId::from_index(room)));
    let mut left = world.take_room();
    left.views.destroy_cameras(&mut world.cameras);
    world.instances.reserve_id(last_id);
    world.pending = None;
    vm.state.get_mut::<World>().instances.free_gone(&mut vm.heap);
    Ok(())
}

/// Makes a room the current one, as it was designed but with no instances.
pub fn open(world: &mut World, room: RoomId) -> Result<()> {
    world.set_stage(room).map(drop)
}

/// Adds an instance, in place of any other with its id.
pub fn add_instance(vm: &mut Vm, id: InstanceId, object: ObjectId, place: LayerOrDepth, stacking: i64) -> Result<Slot> {
    let instances = &mut World::of_mut(vm).instances;
    if let Some(other) = instances.with_id(id) {
        instances.remove(other);
    }
    let slot = life::add(vm, Some(id), object, [0.0; 2], place)?;
    World::of_mut(vm).instances.restore_stacking(slot, stacking);
    Ok(slot)
}

/// Starts the room's physics, sequences and particles.
pub fn finish(vm: &mut Vm) -> Result<()> {
    Hooks::run(vm, |hooks| hooks.room_loaded)?;
    Hooks::build_ui(vm)
}

/// Leaves the current room as a persistent one, with all its instances.
pub fn keep(vm: &mut Vm) -> Result<()> {
    Hooks::run(vm, |hooks| hooks.room_ended)?;
    let world = World::of_mut(vm);
    let instances = world.instances_off_ui();
    instances.iter().for_each(|&(slot, _)| world.instances.set_state(slot, State::Stored));
    let state = world.take_room();
    if let Some(room) = world.rooms.current {
        world.rooms.all[room].kept = Some(Kept { state, instances });
    }
    Ok(())
}
