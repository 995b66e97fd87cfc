//! UI layers and the instances placed on them. They are made as the game starts, and move from room to room.
//!
//! Laying them out and drawing them is another crate's work: see [`UiHooks`](crate::UiHooks).

use gimlet_project::{Project, Space, UiContent, UiLayer, UiNodeKind};
use gimlet_vm::{Error, Result, Struct, Vm};

use crate::code::Units;
use crate::instances::{InstanceId, LayerOrDepth, Slot, State};
use crate::layers::{LayerId, Layers};
use crate::rooms::{PlacedInstance, transition};
use crate::{Hooks, World, life};

/// The depth of the front UI layer. It is in front of all that a camera can see, so no room has a layer there.
const FRONT_DEPTH: i32 = -20_000;

#[derive(Debug, Default)]
pub struct Ui {
    /// The running layer for each of the project's.
    pub layers: Vec<LayerId>,
    /// In creation order.
    planned: Vec<Planned>,
    /// Where the layers are while one room has ended and the next has not begun.
    pub(crate) between_rooms: Layers,
}

#[derive(Clone, Debug)]
struct Planned {
    layer: usize,
    /// How many of the first room's instances are created before it.
    after: usize,
    placed: PlacedInstance,
}

impl Ui {
    pub(crate) fn load(project: &Project, units: &mut Units) -> Self {
        let mut planned = Vec::new();
        for (layer, source) in project.ui_layers.iter().enumerate() {
            for node in &source.nodes {
                if let UiNodeKind::Item(UiContent::Instance { instance, after, order }, _) = &node.kind {
                    let placed = PlacedInstance::load(instance, LayerOrDepth::Depth(0.0), &source.name, units);
                    planned.push((*order, Planned { layer, after: *after, placed }));
                }
            }
        }
        planned.sort_by_key(|(order, planned)| (planned.after, *order));
        Self { planned: planned.into_iter().map(|(_, planned)| planned).collect(), ..Self::default() }
    }

    /// Takes the instances of an edited game.
    pub(crate) fn replan(&mut self, fresh: Self) {
        self.planned = fresh.planned;
    }

    /// Each with how many of the first room's instances come before it. There are none until the layers are made.
    fn instances(&self) -> impl Iterator<Item = (usize, PlacedInstance)> {
        self.planned.iter().filter_map(|planned| {
            let mut placed = planned.placed.clone();
            placed.place = LayerOrDepth::Layer(*self.layers.get(planned.layer)?);
            Some((planned.after, placed))
        })
    }

    /// The first room's instances and these, in the order in which they are created.
    pub(crate) fn merged_with(&self, of_room: Vec<PlacedInstance>) -> Vec<PlacedInstance> {
        let mut all: Vec<_> = self.instances().chain(of_room.into_iter().enumerate()).collect();
        all.sort_by_key(|&(place, _)| place);
        all.into_iter().map(|(_, placed)| placed).collect()
    }
}

impl World {
    /// Shows or hides a layer. The instances on a UI layer are active only while it is shown.
    pub fn set_layer_visible(&mut self, id: LayerId, visible: bool) {
        let Some(layer) = self.target_layers_mut().0.get_mut(id) else { return };
        layer.visible = visible;
        if id.space() != Space::Room {
            self.instances.on_layer(id).into_iter().for_each(|slot| self.instances.set_active(slot, visible));
        }
    }

    #[inline]
    pub fn space(&self, slot: Slot) -> Space {
        // Most games have no UI layer, and this spares them reading the instance's record.
        if self.ui.layers.is_empty() {
            return Space::Room;
        }
        match self.instances[slot].place {
            LayerOrDepth::Layer(layer) => layer.space(),
            LayerOrDepth::Depth(_) => Space::Room,
        }
    }

    /// The space of any `self`. One that is no instance is in the room.
    pub fn space_of(&self, variables: Struct) -> Space {
        self.instances.owning(variables).map_or(Space::Room, |slot| self.space(slot))
    }

    /// The instances on a hidden layer have their Create events, and are then deactivated.
    pub(crate) fn deactivate_hidden_ui(&mut self) {
        for id in self.ui.layers.clone() {
            if self.room.layers.get(id).is_some_and(|layer| !layer.visible) {
                self.instances.on_layer(id).into_iter().for_each(|slot| self.instances.set_active(slot, false));
            }
        }
    }

    fn create_ui_layer(&mut self, index: usize, source: &UiLayer) -> LayerId {
        let id = self.layer_ids.ui_layer(source.space);
        self.room.layers.create_as(id, FRONT_DEPTH + index as i32, source.name.clone()).visible = source.visible;
        id
    }
}

/// Adds the layers to the game's first room.
pub(crate) fn start(vm: &mut Vm) {
    let project = vm.state.get::<std::rc::Rc<Project>>().clone();
    if Hooks::of(vm).ui.is_some() {
        let world = World::of_mut(vm);
        let layers = project.ui_layers.iter().enumerate().map(|(index, source)| world.create_ui_layer(index, source));
        let layers = layers.collect();
        world.ui.layers = layers;
    } else if !project.ui_layers.is_empty() {
        vm.warn(|_| Error::new("this game has UI layers, and Gimlet was built without its `ui` feature"));
    }
}

/// Follows an edit. Layers and instances that are still there keep their ids and their state.
pub(crate) fn reload(vm: &mut Vm, old: &Project, errors: &mut Vec<Error>) {
    let new = vm.state.get::<std::rc::Rc<Project>>().clone();
    if old.ui_layers == new.ui_layers || Hooks::of(vm).ui.is_none() {
        return;
    }
    let world = World::of_mut(vm);
    let mut former: Vec<_> = old.ui_layers.iter().zip(std::mem::take(&mut world.ui.layers)).collect();
    for (index, source) in new.ui_layers.iter().enumerate() {
        let same = former.iter().position(|(was, _)| was.name == source.name && was.space == source.space);
        let id = match same.map(|place| former.remove(place)) {
            Some((was, id)) => {
                world.room.layers.set_depth(id, FRONT_DEPTH + index as i32);
                if was.visible != source.visible {
                    world.set_layer_visible(id, source.visible);
                }
                id
            }
            None => world.create_ui_layer(index, source),
        };
        world.ui.layers.push(id);
    }
    let ids = |project: &Project| -> Vec<_> {
        project
            .ui_layers
            .iter()
            .flat_map(UiLayer::instances)
            .map(|placed| InstanceId(placed.id.cast_signed()))
            .collect()
    };
    let (before, now) = (ids(old), ids(&new));
    let removed = before.iter().filter(|id| !now.contains(id)).filter_map(|&id| world.instances.with_id(id));
    let mut leaving: Vec<_> = removed.filter(|&slot| world.instances.state(slot) != State::Gone).collect();
    for (_, id) in former {
        leaving.extend(world.instances.on_layer(id));
        world.room.layers.destroy(id);
    }
    let arrivals: Vec<_> = world.ui.instances().filter(|(_, placed)| !before.contains(&placed.id)).collect();
    errors.extend(leaving.into_iter().filter_map(|slot| life::clean_up(vm, slot).err()));
    errors.extend(bring_in(vm, &arrivals).err());
    World::of_mut(vm).deactivate_hidden_ui();
}

fn bring_in(vm: &mut Vm, arrivals: &[(usize, PlacedInstance)]) -> Result<()> {
    let tickets = arrivals.iter().map(|(_, placed)| transition::place(vm, placed, 0)).collect::<Result<Vec<_>>>()?;
    Hooks::build_ui(vm)?;
    let mut made = tickets.into_iter().zip(arrivals).filter_map(|(ticket, (_, placed))| Some((ticket?, placed)));
    made.try_for_each(|(ticket, placed)| transition::create(vm, ticket, placed))
}
