//! Putting an edited game in the place of the one that is running, with its instances and variables kept.

use std::rc::Rc;

use gimlet_bytecode::Unit;
use gimlet_graphics::Graphics;
use gimlet_project::{Assets, Event, ObjectId, Project, TimelineId};
use gimlet_system::Clock;
use gimlet_vm::{Error, FunctionId, Struct, Vm};

use crate::code::Code;
use crate::frame::Seeker;
use crate::game::{Listing, define_names};
use crate::instances::InstanceId;
use crate::objects::{Hierarchy, Object, Objects};
use crate::rooms::{Room, reload};
use crate::world::{load_moments, load_tilesets};
use crate::{Game, Ui, World};

/// An edited game that has not taken effect. Compile its [`units`](Self::units), load them, and then
/// [`apply`](Self::apply) it. Dropping it leaves the game as it was.
pub struct WorldReload {
    project: Rc<Project>,
    listing: Listing,
    hierarchy: Hierarchy,
    objects: Objects,
    rooms: Vec<Room>,
    ui: Ui,
    moments: Assets<TimelineId, Vec<Code>>,
}

impl WorldReload {
    /// `project` must come from `load_again`. The names of its new assets become constants at once.
    pub fn new(vm: &mut Vm, game: &Game, project: Rc<Project>) -> Self {
        let mut listing = Listing::new(&project, game.listing.units.successor());
        let (units, layer_ids) = (&mut listing.units, &mut World::of_mut(vm).layer_ids);
        let hierarchy = Hierarchy::new(project.objects.iter().map(|object| object.parent).collect());
        let objects = Objects::load(&project, &hierarchy, units);
        let rooms = project.rooms.iter().map(|room| Room::load(room, layer_ids, units)).collect();
        let ui = Ui::load(&project, units);
        let moments = load_moments(&project, units);
        define_names(vm, &project);
        Self { project, listing, hierarchy, objects, rooms, ui, moments }
    }

    pub fn units(&self) -> &[Unit] {
        &self.listing.units.all
    }

    /// Takes effect, between two frames. The `Graphics` must already have the new pictures. No script runs yet: see
    /// [`Game::finish_reload`].
    pub fn apply(self, vm: &mut Vm, game: &mut Game, functions: Vec<FunctionId>, startup: Vec<FunctionId>) {
        let new = self.project;
        let old = std::mem::replace(vm.state.get_mut::<Rc<Project>>(), new.clone());
        game.listing = self.listing;
        game.link(vm, functions, startup);
        let (world, graphics, clock) = vm.state.many::<(World, Graphics, Clock)>();
        let placed = new.placed_instances();
        let free_id = placed.map(|instance| InstanceId(instance.id.cast_signed() + 1)).max();
        world.instances.reload(self.hierarchy, free_id.unwrap_or(InstanceId::FIRST));
        world.reload_objects(self.objects, &old);
        for ((id, room), fresh) in new.rooms.with_ids().zip(self.rooms) {
            match old.rooms.get(id) {
                Some(was) if was == room => {}
                Some(was) => world.reload_room(id, was, room, fresh),
                None => _ = world.rooms.all.push(fresh),
            }
        }
        (world.rooms.order, world.moments) = (new.room_order.clone(), self.moments);
        world.ui.replan(self.ui);
        if *old.tilesets != *new.tilesets {
            world.tilesets = load_tilesets(&new, graphics);
            world.room.layers.forget_resolved();
            world.rooms.all.iter_mut().for_each(|room| room.edit(|state| state.layers.forget_resolved()));
        }
        if old.options.speed != new.options.speed {
            clock.set_speed(new.options.speed.into());
        }
    }
}

impl Game {
    /// Runs the code that an applied reload calls for, and gives whatever errors that met. Instances get their objects'
    /// new variable definitions, and the current room gets its new instances.
    pub fn finish_reload(&self, vm: &mut Vm, old: &Project) -> Vec<Error> {
        let mut errors = Vec::new();
        for slot in World::of(vm).instances.existing() {
            let world = World::of(vm);
            let (object, variables) = (world.instances.object(slot), world.instances.variables(slot));
            let definitions = Rc::clone(&world.objects.all[object].definitions);
            let missing: Vec<_> =
                definitions.iter().filter(|definition| lacks(vm, variables, &definition.name)).collect();
            errors
                .extend(missing.iter().filter_map(|definition| vm.scoped(|vm| definition.apply(vm, variables)).err()));
        }
        if let Some(room) = World::of(vm).rooms.current.filter(|_| !self.is_between_rooms())
            && let Some(was) = old.rooms.get(room)
            && *was != vm.state.get::<Rc<Project>>().rooms[room]
        {
            vm.scoped(|vm| reload::reload_instances(vm, room, was, &mut errors));
        }
        if self.has_entered_first_room() {
            vm.scoped(|vm| crate::ui::reload(vm, old, &mut errors));
        }
        World::of_mut(vm).remove_half_made();
        errors
    }

    /// Each instance, with the Create events of its object and of that one's ancestors, the eldest first.
    pub fn create_events(vm: &Vm) -> Vec<(Struct, Vec<FunctionId>)> {
        let world = World::of(vm);
        let own = |object| world.handler(object, Event::Create).filter(|handler| handler.owner == object);
        let of_instance = |slot| {
            let lineage = world.instances.hierarchy().lineage(world.instances.object(slot));
            let mut events: Vec<_> = lineage.filter_map(own).map(|handler| handler.code.function(vm)).collect();
            events.reverse();
            (world.instances.variables(slot), events)
        };
        world.instances.existing().into_iter().map(of_instance).collect()
    }
}

/// Whether reading a variable would be an error.
pub fn lacks(vm: &mut Vm, holder: Struct, name: &str) -> bool {
    let name = vm.heap.name(name);
    matches!(vm.named_member(holder, name), Ok(None))
}

impl World {
    /// A property that the edit has changed also changes in the instances that still had the old value. One that it has
    /// not stays as scripts have left it.
    fn reload_objects(&mut self, mut objects: Objects, old: &Project) {
        for slot in self.instances.existing() {
            let id: ObjectId = self.instances.object(slot);
            let (was, now, instance) = (&old.objects[id], &objects.all[id], &mut self.instances[slot]);
            follow(&mut instance.visible, was.visible, now.visible);
            follow(&mut instance.persistent, was.persistent, now.persistent);
            let mut solid = instance.solid;
            follow(&mut solid, was.solid, now.solid);
            self.instances.set_solid(slot, solid);
            self.instances.edit_look(slot, |look| {
                follow(&mut look.sprite, was.sprite, now.sprite);
                follow(&mut look.mask, was.mask, now.mask);
            });
            // It may have gained an Animation End event.
            self.instances.add_to_lists(slot);
        }
        for ((now, was), running) in objects.all.iter_mut().zip(&old.objects).zip(&self.objects.all) {
            let Object { sprite, mask, visible, solid, persistent, .. } = *running;
            follow(&mut now.sprite, was.sprite, sprite);
            follow(&mut now.mask, was.mask, mask);
            follow(&mut now.visible, was.visible, visible);
            follow(&mut now.solid, was.solid, solid);
            follow(&mut now.persistent, was.persistent, persistent);
        }
        self.seekers = Seeker::all(&objects);
        self.objects = objects;
    }

    /// An instance that did not get through its Create event would only fail again.
    pub(crate) fn remove_half_made(&mut self) {
        std::mem::take(&mut self.half_made).into_iter().for_each(|slot| self.instances.remove(slot));
    }
}

fn follow<T: PartialEq>(value: &mut T, from: T, to: T) {
    if *value == from {
        *value = to;
    }
}
