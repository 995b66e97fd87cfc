//! Rooms: the plan that each is built from, and the state that it becomes while the game is in it.

pub(crate) mod reload;
pub mod restore;
pub(crate) mod transition;
mod views;

use std::rc::Rc;

use gimlet_project::{self as project, Assets, ObjectId, Placement, RoomId};
use gimlet_vm::{Closure, Error, Result, Value};

pub use self::transition::Transition;
pub use self::views::{View, Views};
use crate::code::{Code, Definition, Units};
use crate::instances::{InstanceId, LayerOrDepth, Slot, State};
use crate::layers::{LayerIds, Layers};
use crate::{World, events};

/// Rooms cannot be deleted, so a game that adds more than this is adding them by mistake.
const MOST_ROOMS: usize = 100_000;

/// Everything about a room but its instances.
#[derive(Clone, Debug)]
pub struct RoomState {
    pub size: [u32; 2],
    pub persistent: bool,
    /// The frames per second that the game changes to as it enters.
    pub(crate) speed: Option<f32>,
    pub layers: Layers,
    pub views: Views,
    /// The physics world that it starts with.
    pub physics: Option<project::RoomPhysics>,
    pub clear_views: bool,
    pub clear_display: bool,
}

#[derive(Clone, Debug)]
pub struct Room {
    pub name: String,
    /// How it is when it is entered afresh.
    pub plan: RoomState,
    /// In creation order.
    pub instances: Vec<PlacedInstance>,
    pub creation_code: Option<Code>,
    /// A warning for each thing in it that Gimlet lacks.
    shortfalls: Vec<String>,
    /// How the game left it, if it was persistent then.
    kept: Option<Kept>,
}

#[derive(Clone, Debug)]
struct Kept {
    state: RoomState,
    instances: Vec<(Slot, State)>,
}

#[derive(Clone, Debug)]
pub struct PlacedInstance {
    pub id: InstanceId,
    pub object: ObjectId,
    pub place: LayerOrDepth,
    pub placement: Placement,
    pub image_index: f32,
    pub image_speed: f32,
    draw_order: u32,
    definitions: Rc<[Definition]>,
    pub creation_code: Option<Code>,
}

#[derive(Debug)]
pub struct Rooms {
    pub all: Assets<RoomId, Room>,
    /// The order of `room_goto_next`.
    pub order: Vec<RoomId>,
    /// There is none before the first room starts.
    pub(crate) current: Option<RoomId>,
    /// The room that the layer functions act on, if not the current one.
    pub target: Option<RoomId>,
}

impl Rooms {
    pub fn current(&self) -> Option<RoomId> {
        self.current
    }

    /// The room that is some places later in the order than another.
    pub fn after(&self, room: RoomId, places: isize) -> Option<RoomId> {
        let index = self.order.iter().position(|&other| other == room)?;
        self.order.get(index.checked_add_signed(places)?).copied()
    }

    /// Adds an empty room.
    pub fn add(&mut self) -> Result<RoomId> {
        if self.all.len() >= MOST_ROOMS {
            return Err(Error::new(format!("there are {MOST_ROOMS} rooms, which is the limit")));
        }
        let name = format!("__newroom{}", self.all.len());
        Ok(self.all.push(Room {
            name,
            plan: RoomState::empty(),
            instances: Vec::new(),
            creation_code: None,
            shortfalls: Vec::new(),
            kept: None,
        }))
    }
}

impl RoomState {
    pub(crate) fn empty() -> Self {
        Self::load(&project::Room::new("", [640, 480]), &mut LayerIds::default())
    }

    fn load(room: &project::Room, ids: &mut LayerIds) -> Self {
        let project::Room { size, persistent, speed, clear_views, clear_display, .. } = *room;
        Self {
            size,
            persistent,
            speed,
            layers: Layers::load(room, ids),
            views: Views::load(room),
            physics: room.uses_physics.then_some(room.physics),
            clear_views,
            clear_display,
        }
    }
}

impl Room {
    /// About how many bytes it takes while it is not the current one.
    pub(crate) fn footprint(&self) -> usize {
        let kept = self.kept.as_ref().map_or(0, |kept| kept.state.layers.footprint());
        size_of::<Self>() + size_of_val(&self.instances[..]) + self.plan.layers.footprint() + kept
    }

    pub(crate) fn load(room: &project::Room, ids: &mut LayerIds, units: &mut Units) -> Self {
        let plan = RoomState::load(room, ids);
        let layers: Vec<_> = plan.layers.all().rev().map(|layer| layer.id).collect();
        let instances = room.instances.iter().map(|instance| {
            PlacedInstance::load(instance, LayerOrDepth::Layer(layers[instance.layer]), &room.name, units)
        });
        let instances = instances.collect();
        let creation_code = room.creation_code.map(|code| units.event(format!("creation code of {}", room.name), code));
        Self { name: room.name.clone(), plan, instances, creation_code, shortfalls: shortfalls(room), kept: None }
    }

    /// What the game will find when it next enters.
    pub fn state(&self) -> &RoomState {
        self.kept.as_ref().map_or(&self.plan, |kept| &kept.state)
    }

    /// Changes its plan, and what is kept of it too.
    pub fn edit(&mut self, edit: impl Fn(&mut RoomState)) {
        edit(&mut self.plan);
        self.kept.iter_mut().for_each(|kept| edit(&mut kept.state));
    }

    fn state_mut(&mut self) -> &mut RoomState {
        self.kept.as_mut().map_or(&mut self.plan, |kept| &mut kept.state)
    }
}

fn shortfalls(room: &project::Room) -> Vec<String> {
    let effects = room.layers.iter().filter_map(|layer| {
        let effect = layer
            .effect
            .as_ref()
            .filter(|effect| effect.enabled && gimlet_graphics::FilterKind::named(&effect.name).is_none())?;
        Some(format!("Gimlet lacks the filter `{}`, so the layer `{}` is drawn without it", effect.name, layer.name))
    });
    effects.collect()
}

impl PlacedInstance {
    /// `home` names the room or the UI layer.
    pub(crate) fn load(instance: &project::Instance, place: LayerOrDepth, home: &str, units: &mut Units) -> Self {
        let owner = || format!("{} in {home}", instance.name.as_deref().unwrap_or("an instance"));
        Self {
            id: InstanceId(instance.id.cast_signed()),
            object: instance.object,
            place,
            placement: instance.placement,
            image_index: instance.image_index,
            image_speed: instance.image_speed,
            draw_order: instance.draw_order,
            definitions: instance.variables.iter().map(|variable| units.definition(variable, &owner())).collect(),
            creation_code: instance
                .creation_code
                .map(|code| units.event(format!("creation code of {}", owner()), code)),
        }
    }

    /// A function that gives its caller the variables that the room sets for this instance, if there are any.
    pub fn variable_setter(&self) -> Option<Closure> {
        let definitions = Rc::clone(&self.definitions);
        let set: Closure =
            Rc::new(move |vm, this, _| events::define(vm, this, &definitions).map(|()| Value::UNDEFINED));
        (!self.definitions.is_empty()).then_some(set)
    }

    pub fn new(id: InstanceId, object: ObjectId, position: [f32; 2]) -> Self {
        let (place, placement) = (LayerOrDepth::Depth(0.0), Placement::at(position));
        Self {
            id,
            object,
            place,
            placement,
            image_index: 0.0,
            image_speed: 1.0,
            draw_order: 0,
            definitions: Rc::default(),
            creation_code: None,
        }
    }
}

impl World {
    /// The layers that the layer functions act on.
    #[inline]
    pub fn target_layers(&self) -> &Layers {
        match self.other_target() {
            Some(room) => &self.rooms.all[room].state().layers,
            None => &self.room.layers,
        }
    }

    /// The layers that the layer functions act on, and the source of ids for adding to them.
    pub fn target_layers_mut(&mut self) -> (&mut Layers, &mut LayerIds) {
        match self.other_target() {
            Some(room) => (&mut self.rooms.all[room].state_mut().layers, &mut self.layer_ids),
            None => (&mut self.room.layers, &mut self.layer_ids),
        }
    }

    /// The room that the layer functions act on, unless it is the current one.
    #[inline]
    pub fn other_target(&self) -> Option<RoomId> {
        self.rooms.target.filter(|&target| Some(target) != self.rooms.current)
    }

    /// Replaces one room's plan with a copy of another's, whose layers and instances get ids of their own.
    pub fn copy_room(&mut self, source: RoomId, destination: RoomId) -> Result<()> {
        let Room { mut plan, mut instances, creation_code, .. } = self.rooms.all[source].clone();
        let (layers, new_layers) = plan.layers.duplicate(&mut self.layer_ids);
        plan.layers = layers;
        for instance in &mut instances {
            instance.id = self.instances.new_id()?;
            if let LayerOrDepth::Layer(layer) = &mut instance.place {
                *layer = new_layers.get(layer).copied().unwrap_or(*layer);
            }
        }
        self.forget_room(destination);
        let room = &mut self.rooms.all[destination];
        (room.plan, room.instances, room.creation_code) = (plan, instances, creation_code);
        Ok(())
    }

    /// Drops what was kept of a persistent room.
    fn forget_room(&mut self, room: RoomId) {
        if let Some(mut kept) = self.rooms.all[room].kept.take() {
            kept.state.views.destroy_cameras(&mut self.cameras);
            kept.instances.into_iter().for_each(|(slot, _)| self.instances.remove(slot));
        }
    }
}
