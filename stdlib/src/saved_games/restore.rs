//! From a [`SavedGame`] to the running game.

use std::collections::{HashMap, HashSet};

use gimlet_stdlib_animation::{paths, sequences};
use gimlet_stdlib_data::saved_game::{
    Members, Node, Real, Role, Saved, SavedGame, SavedInstance, SavedLayer, SavedRoom, SavedView,
};
use gimlet_stdlib_engine::arguments::Object;
use gimlet_system::Clock;
use gimlet_vm::{Callee, Context, Error, HandleKind, Result, Struct, This, Value, Vm};
use gimlet_world::World;
use gimlet_world::cameras::{CameraId, Follow, Framing};
use gimlet_world::instances::{InstanceId, LayerOrDepth, Motion, Slot};
use gimlet_world::layers::{Content, LayerId};
use gimlet_world::rooms::restore;

use super::names::{self, Functions};

/// Fails unless the game has all that the save names.
pub fn check(vm: &Context, game: &SavedGame) -> Result<()> {
    let (functions, world) = (Functions::of(vm), World::of(vm));
    let require = |is_sound: bool| if is_sound { Ok(()) } else { Err(Error::new("it is damaged")) };
    let value = |saved: &Saved| match saved {
        Saved::Asset(name) => names::asset(vm, name).map(drop),
        Saved::Function(function) => functions.find(vm, function).map(drop),
        Saved::Handle(kind, _) => names::handle_kind(kind).map(drop),
        Saved::Node(index) => require(*index < game.nodes.len()),
        _ => Ok(()),
    };
    let members = |members: &Members| members.iter().try_for_each(|(_, saved)| value(saved));
    require(!game.rooms.is_empty())?;
    let mut ids = HashSet::new();
    for room in &game.rooms {
        world.room_named(&room.name).ok_or_else(|| names::no_longer(&room.name))?;
        require(!room.size.contains(&0))?;
        room.views.iter().try_for_each(|view| value(&view.follow))?;
        for instance in &room.instances {
            require(instance.id >= InstanceId::FIRST.0 && ids.insert(instance.id))?;
            object(vm, &instance.object)?;
            instance.path.iter().try_for_each(|(path, _)| value(path))?;
            [&instance.builtins, &instance.body, &instance.variables].into_iter().try_for_each(members)?;
        }
    }
    for node in &game.nodes {
        match node {
            Node::Array(elements) => elements.iter().try_for_each(value)?,
            Node::Method { function, target } => functions.find(vm, function).and_then(|_| value(target))?,
            Node::Struct { role, statics, members: own } => {
                if let Role::StaticsOf(function) = role {
                    functions.find(vm, function)?;
                }
                value(statics).and_then(|()| members(own))?;
            }
        }
    }
    game.scores.iter().try_for_each(value).and_then(|()| members(&game.globals))
}

/// Replaces the running game with a save that has passed [`check`].
pub fn game(vm: &mut Vm, game: &SavedGame) -> Result<()> {
    let instances = || game.rooms.iter().flat_map(|room| &room.instances);
    let last_id = instances().map(|instance| InstanceId(instance.id)).max().unwrap_or(InstanceId::FIRST);
    restore::abandon(vm, last_id, |vm| {
        #[cfg(feature = "physics")]
        gimlet_stdlib_physics::end_game(vm)?;
        sequences::end_game(vm)
    })?;
    let mut restorer = Restorer { functions: Functions::of(vm), layers: HashMap::new(), nodes: Vec::new() };
    for (index, room) in game.rooms.iter().enumerate() {
        if index > 0 {
            restore::keep(vm)?;
        }
        restorer.room(vm, room)?;
    }
    // No script runs from here on, so nothing is collected.
    restorer.create_nodes(vm, &game.nodes)?;
    restorer.fill_nodes(vm, &game.nodes)?;
    for instance in instances() {
        if let Some(this) = instance_struct(vm, instance.id) {
            restorer.set_members(vm, this, &instance.variables)?;
        }
    }
    let global = vm.heap.global();
    let saved: HashSet<&str> = game.globals.iter().map(|(name, _)| name.as_str()).collect();
    for (name, _) in global.members(&vm.heap).into_iter().filter(|(name, _)| !saved.contains(name.as_str())) {
        global.remove(&mut vm.heap, name)?;
    }
    restorer.set_members(vm, global, &game.globals)?;
    let [score, lives, health] = game.scores.each_ref().map(|saved| restorer.value(vm, saved));
    gimlet_stdlib_engine::set_scores(vm, [score?, lives?, health?]);
    vm.state.get_mut::<Clock>().set_speed(game.speed.0);
    Ok(())
}

struct Restorer {
    functions: Functions,
    /// The layer that has taken the place of each saved id.
    layers: HashMap<i32, LayerId>,
    nodes: Vec<Value>,
}

impl Restorer {
    fn room(&mut self, vm: &mut Vm, saved: &SavedRoom) -> Result<()> {
        let world = World::of_mut(vm);
        let room = world.room_named(&saved.name).ok_or_else(|| names::no_longer(&saved.name))?;
        // Asked first, since the room's own cameras may take the ids of ones that are gone.
        let exists = |camera: &CameraId| world.cameras.get(*camera).is_some();
        let cameras: Vec<_> = saved.views.iter().map(|view| view.camera.map(CameraId).filter(exists)).collect();
        restore::open(world, room)?;
        (world.room.size, world.room.persistent) = (saved.size, saved.persistent);
        world.room.views.enabled = saved.views_enabled;
        self.layers(world, &saved.layers)?;
        for (number, (view, camera)) in saved.views.iter().zip(cameras).enumerate() {
            self.view(vm, number, view, camera)?;
        }
        let mut slots = Vec::new();
        for instance in &saved.instances {
            slots.push(self.instance(vm, instance)?);
        }
        restore::finish(vm)?;
        for (instance, slot) in saved.instances.iter().zip(slots) {
            let this = World::of(vm).instances.variables(slot);
            self.set_builtins(vm, this, &instance.body)?;
            World::of_mut(vm).instances.set_active(slot, instance.active);
        }
        Ok(())
    }

    /// Gives the room exactly the saved layers. Those that it was designed with keep their elements.
    fn layers(&mut self, world: &mut World, saved: &[SavedLayer]) -> Result<()> {
        let rooms = world.live_rooms();
        let mut designed: HashSet<_> =
            rooms.last().iter().flat_map(|room| room.layers()).map(|layer| layer.id).collect();
        let layers = &mut world.room.layers;
        for source in saved {
            let id = match layers.named(&source.name).map(|layer| layer.id).filter(|id| designed.remove(id)) {
                Some(id) => id,
                None => layers.create(&mut world.layer_ids, source.depth, Some(source.name.clone())).id,
            };
            self.layers.insert(source.id, id);
            layers.set_depth(id, source.depth);
            let Some(layer) = layers.get_mut(id) else { continue };
            layer.visible = source.visible;
            (layer.offset, layer.speed) = (source.offset.map(Real::single), source.speed.map(Real::single));
            let mut tilemaps = source.tilemaps.iter();
            for element in layer.elements().collect::<Vec<_>>() {
                if let Some(Content::Tilemap(map)) = layers.content_mut(element)
                    && let Some(rows) = tilemaps.next()
                {
                    map.resize(rows.first().map_or(0, Vec::len) as u32, rows.len() as u32)?;
                    for (row, cells) in (0..).zip(rows) {
                        (0..).zip(cells).for_each(|(column, &data)| _ = map.set(column, row, data));
                    }
                }
            }
        }
        designed.into_iter().for_each(|id| layers.destroy(id));
        Ok(())
    }

    fn view(&self, vm: &mut Context, number: usize, saved: &SavedView, camera: Option<CameraId>) -> Result<()> {
        let followed = self.value(vm, &saved.follow)?;
        let world = World::of_mut(vm);
        let follow = match followed.as_handle_of(HandleKind::Instance) {
            Some(id) => Some(Follow::Instance(InstanceId(id))),
            None => Object::of(world, followed).map(Follow::Object),
        };
        let Some(view) = world.room.views.all.get_mut(number) else { return Ok(()) };
        (view.visible, view.port, view.camera) = (saved.visible, saved.port, camera.or(view.camera));
        if let Some(camera) = view.camera.and_then(|camera| world.cameras.get_mut(camera)) {
            let [x, y, width, height, angle, hborder, vborder, hspeed, vspeed] = saved.framing.map(Real::single);
            camera.reframe(|framing| *framing = Framing { position: [x, y], size: [width, height], angle });
            (camera.border, camera.speed, camera.follow) = ([hborder, vborder], [hspeed, vspeed], follow);
        }
        Ok(())
    }

    /// Adds an instance with its built-in variables.
    fn instance(&self, vm: &mut Vm, saved: &SavedInstance) -> Result<Slot> {
        let layer = saved.layer.and_then(|layer| self.layers.get(&layer).copied());
        let place = layer.map_or(LayerOrDepth::Depth(saved.depth.single()), LayerOrDepth::Layer);
        let Object(object) = object(vm, &saved.object)?;
        let slot = restore::add_instance(vm, InstanceId(saved.id), object, place, saved.stacking)?;
        let instances = &mut World::of_mut(vm).instances;
        instances.edit_motion(slot, |motion| *motion = Motion::from_parts(saved.motion.map(Real::single)));
        if *instances[slot].alarms() != saved.alarms {
            *instances[slot].alarms_mut() = saved.alarms;
        }
        let this = instances.variables(slot);
        if let Some((path, anchor)) = &saved.path {
            let path = self.value(vm, path)?;
            paths::resume(vm, This(this), path, anchor.map(|Real(at)| at))?;
        }
        self.set_builtins(vm, this, &saved.builtins).map(|()| slot)
    }

    /// A variable that refuses its value, as when that is a resource which no longer exists, does not stop the load.
    fn set_builtins(&self, vm: &mut Vm, this: Struct, members: &Members) -> Result<()> {
        for (name, saved) in members {
            let (value, member) = (self.value(vm, saved)?, vm.heap.name(name));
            if let Err(error) = vm.set_named_member(this, member, value) {
                vm.warn(|_| Error::new(format!("a saved `{name}` is not loaded: {error}")));
            }
        }
        Ok(())
    }

    /// Makes every array and struct empty, and then the methods, so that any of them can hold any other.
    fn create_nodes(&mut self, vm: &mut Context, nodes: &[Node]) -> Result<()> {
        for node in nodes {
            self.nodes.push(match node {
                Node::Array(_) => vm.heap.array(&[])?.into(),
                Node::Struct { role: Role::Plain, .. } => vm.heap.new_struct().into(),
                Node::Struct { role: Role::WeakReference, .. } => vm.heap.weak_reference(Value::UNDEFINED)?.into(),
                Node::Struct { role: Role::StaticsOf(function), .. } => match self.functions.find(vm, function)? {
                    Callee::Script(function) => vm.statics_of(function).into(),
                    Callee::Native(_) => vm.heap.new_struct().into(),
                },
                Node::Method { .. } => Value::UNDEFINED,
            });
        }
        for (index, node) in nodes.iter().enumerate() {
            if let Node::Method { function, target } = node {
                let (callee, target) = (self.functions.find(vm, function)?, self.value(vm, target)?.as_struct());
                self.nodes[index] = vm.heap.method(callee, target).into();
            }
        }
        Ok(())
    }

    fn fill_nodes(&self, vm: &mut Context, nodes: &[Node]) -> Result<()> {
        for (node, made) in nodes.iter().zip(&self.nodes) {
            match (node, made.as_array(), made.as_struct()) {
                (Node::Array(elements), Some(array), _) => {
                    for element in elements {
                        let element = self.value(vm, element)?;
                        array.push(&mut vm.heap, element)?;
                    }
                }
                // A constructor that has run has its statics. One that has not needs them for its saved structs.
                (Node::Struct { role: Role::StaticsOf(_), .. }, _, Some(holder)) if holder.member_count() > 0 => {}
                (Node::Struct { statics, members, .. }, _, Some(holder)) => {
                    if let Some(statics) = self.value(vm, statics)?.as_struct() {
                        holder.set_statics(&mut vm.heap, Some(statics))?;
                    }
                    self.set_members(vm, holder, members)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn set_members(&self, vm: &mut Context, holder: Struct, members: &Members) -> Result<()> {
        members.iter().try_for_each(|(name, saved)| {
            let (key, value) = (vm.heap.string(name)?, self.value(vm, saved)?);
            holder.set_key(&mut vm.heap, key, value)
        })
    }

    fn value(&self, vm: &mut Context, saved: &Saved) -> Result<Value> {
        Ok(match saved {
            Saved::Undefined => Value::UNDEFINED,
            Saved::Bool(truth) => Value::bool(*truth),
            Saved::Real(number) => Value::real(number.0),
            Saved::Int32(number) => Value::int32(*number),
            Saved::Int64(number) => vm.heap.int64(*number),
            Saved::Pointer(address) => vm.heap.pointer(*address),
            Saved::String(text) => vm.heap.string(text)?.into(),
            Saved::Asset(name) => names::asset(vm, name)?.into(),
            Saved::Function(function) => self.functions.find(vm, function)?.value(),
            Saved::Handle(kind, index) => {
                let kind = names::handle_kind(kind)?;
                let layer = self.layers.get(index).filter(|_| kind == HandleKind::Layer);
                kind.handle(layer.map_or(*index, |layer| layer.0)).into()
            }
            Saved::Instance(id) => instance_struct(vm, *id).map_or(Value::NOONE, Value::from),
            Saved::Global => vm.heap.global().into(),
            Saved::RootStatics => vm.root_statics().into(),
            Saved::Node(index) => self.nodes.get(*index).copied().unwrap_or(Value::UNDEFINED),
        })
    }
}

fn object(vm: &Context, saved: &Saved) -> Result<Object> {
    let Saved::Asset(name) = saved else { return Err(Error::new("it is damaged")) };
    Object::of(World::of(vm), names::asset(vm, name)?.into()).map(Object).ok_or_else(|| names::no_longer(name))
}

fn instance_struct(vm: &Context, id: i32) -> Option<Struct> {
    let instances = &World::of(vm).instances;
    instances.with_id(InstanceId(id)).map(|slot| instances.variables(slot))
}
