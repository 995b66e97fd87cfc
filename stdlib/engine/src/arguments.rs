//! The kinds of argument and result that the world's built-ins share.

use std::collections::HashSet;

use gimlet_graphics::SpriteId;
use gimlet_project::{ObjectId, RoomId};
use gimlet_vm::{
    Callable, Context, EffectClass, Error, FromValue, Handle, HandleKind, Heap, IntoValue, ParameterType, Result, Root,
    This, Value,
};
use gimlet_world::instances::{InstanceId, Slot, State};
use gimlet_world::layers::{ElementId, LayerId};
use gimlet_world::objects::Family;
use gimlet_world::{CollisionTarget, Hit, InstanceEdit, World};
use smallvec::SmallVec;

/// What a function gives for something that is not there.
pub const NOTHING: Value = Value::real(-1.0);

/// The handle with this index, or with none the invalid handle, which equals -1.
#[inline]
pub fn handle(kind: HandleKind, index: Option<u32>) -> Value {
    kind.handle(index.map_or(-1, u32::cast_signed)).into()
}

/// The index of a handle of one kind, or of a number in its place. A negative one is none.
#[inline]
pub fn index_of(value: Value, kind: HandleKind) -> Result<Option<u32>> {
    let index = value.as_index_of(kind).ok_or_else(|| Error::expected(&format!("a {}", kind.name()), value))?;
    Ok(index.try_into().ok())
}

/// The instance that is `self`.
#[inline]
pub fn caller(world: &World, This(this): This) -> Result<Slot> {
    world.instances.owning(this).ok_or_else(|| not_an_instance(This(this)))
}

/// The same, to change its built-in variables.
#[inline(always)]
pub fn edit_caller(vm: &mut Context, this: This) -> Result<InstanceEdit<'_>> {
    let slot = caller(World::of(vm), this)?;
    Ok(World::edit(&mut vm.state, slot))
}

#[cold]
pub fn not_an_instance(This(this): This) -> Error {
    if this.is_instance() {
        return Error::new("this instance has been destroyed").help("check with `instance_exists` first");
    }
    Error::new("only an instance can do this, and `self` is not one here")
        .help("call it from an object's event, or inside `with (instance)`")
}

/// An instance's id, or `noone`.
#[inline]
pub fn instance_or_noone(world: &World, slot: Option<Slot>) -> Value {
    slot.map_or(Value::NOONE, |slot| world.instances.handle(slot))
}

#[inline]
pub fn hit_value(world: &World, hit: Hit) -> Value {
    match hit {
        Hit::Instance(slot) => world.instances.handle(slot),
        Hit::Tilemap(id) => HandleKind::Tilemap.handle(id.0).into(),
    }
}

#[inline(always)]
pub fn hit_or_noone(world: &World, hit: Option<Hit>) -> Value {
    hit.map_or(Value::NOONE, |hit| hit_value(world, hit))
}

/// An object that exists.
#[derive(Clone, Copy)]
pub struct Object(pub ObjectId);

impl Object {
    #[inline]
    pub fn of(world: &World, value: Value) -> Option<ObjectId> {
        let id = ObjectId(value.as_index_of(HandleKind::Object)?.try_into().ok()?);
        world.objects.all.get(id).map(|_| id)
    }
}

impl FromValue<'_> for Object {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::Object);
    const EFFECT: EffectClass = EffectClass::ReadsState;

    #[inline]
    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let object = Self::of(World::of(vm), value).or_else(|| Self::of(World::of(vm), vm.as_in_dialect(value)));
        object.map(Self).ok_or_else(|| Error::expected("an object", value))
    }
}

/// A room that exists.
#[derive(Clone, Copy)]
pub struct Room(pub RoomId);

impl Room {
    pub fn of(world: &World, value: Value) -> Option<RoomId> {
        let id = RoomId(value.as_index_of(HandleKind::Room)?.try_into().ok()?);
        world.rooms.all.get(id).map(|_| id)
    }
}

impl FromValue<'_> for Room {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::Room);
    const EFFECT: EffectClass = EffectClass::ReadsState;

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        Self::of(World::of(vm), vm.as_in_dialect(value)).map(Self).ok_or_else(|| Error::expected("a room", value))
    }
}

/// A sprite, or -1 for none.
#[derive(Clone, Copy)]
pub struct MaybeSprite(pub Option<SpriteId>);

impl FromValue<'_> for MaybeSprite {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::Sprite);
    const EFFECT: EffectClass = EffectClass::Pure;

    #[inline]
    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let index =
            index_of(value, HandleKind::Sprite).or_else(|_| index_of(vm.as_in_dialect(value), HandleKind::Sprite));
        Ok(Self(index?.map(SpriteId)))
    }
}

impl IntoValue for MaybeSprite {
    #[inline]
    fn into_value(self, _: &mut Heap) -> Result<Value> {
        Ok(handle(HandleKind::Sprite, self.0.map(|sprite| sprite.0)))
    }
}

/// A function for the engine to call later, or -1 for none.
pub struct Script(pub Option<Root>);

impl FromValue<'_> for Script {
    const TYPE: ParameterType = ParameterType::Function;

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        if value.is_undefined() || value.as_number().is_some_and(|number| number < 0.0) {
            return Ok(Self(None));
        }
        let function = Callable::from_value(vm, value)?;
        Ok(Self(Some(vm.heap.root(function.value))))
    }
}

impl IntoValue for Script {
    fn into_value(self, _: &mut Heap) -> Result<Value> {
        Ok(self.0.map_or(handle(HandleKind::Script, None), |function| function.get()))
    }
}

/// The instances that an object, an id, `self`, `other`, `all` or `noone` stands for.
#[derive(Clone, Copy)]
pub enum Who {
    Family(Family),
    One(Slot),
    Nobody,
}

impl Who {
    /// Nothing if the value is of a type that never stands for instances.
    #[inline]
    pub fn of(vm: &mut Context, value: Value) -> Option<Self> {
        let world = World::of(vm);
        let slot = match gimlet_vm::Target::of(value) {
            Some(gimlet_vm::Target::Instance(id)) => world.instances.with_id(InstanceId(id.cast_signed())),
            Some(many) => return Some(world.family(many).map_or(Self::Nobody, Self::Family)),
            None if value.as_handle().is_some_and(|handle| handle.index >= 0) => return None,
            None if value.as_number().is_none() && value.as_struct().is_none() && !value.is_undefined() => return None,
            None => vm.holder(value).and_then(|holder| World::of(vm).instances.owning(holder)),
        };
        Some(slot.map_or(Self::Nobody, Self::One))
    }

    /// Those that are active, oldest first.
    #[inline]
    pub fn active(self, world: &World) -> impl Iterator<Item = Slot> {
        let (family, one) = match self {
            Self::Family(family) => (Some(family), None),
            Self::One(slot) => (None, Some(slot).filter(|&slot| world.instances.state(slot) == State::Active)),
            Self::Nobody => (None, None),
        };
        family.into_iter().flat_map(|family| world.instances.active(family)).map(|ticket| ticket.slot()).chain(one)
    }

    #[inline]
    pub fn count(self, world: &World) -> usize {
        if let Self::Family(family) = self { world.instances.count(family) } else { self.active(world).count() }
    }
}

impl FromValue<'_> for Who {
    const EFFECT: EffectClass = EffectClass::ReadsState;

    #[inline]
    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        Self::of(vm, value).ok_or_else(|| Error::expected("an object or an instance", value))
    }
}

/// What a collision function looks for: instances, a tile map, or an array of these.
pub struct Targets(pub SmallVec<[CollisionTarget; 2]>);

impl Targets {
    #[inline(always)]
    pub fn one(target: CollisionTarget) -> Self {
        Self(SmallVec::from_buf_and_len([target; 2], 1))
    }

    pub fn all() -> Self {
        Self::one(CollisionTarget::Family(Family::All))
    }

    /// The target that a handle of an object or a tile map stands for. The object need not exist.
    #[inline(always)]
    pub fn of_handle(value: Value) -> Option<CollisionTarget> {
        match value.as_handle_of(HandleKind::Object) {
            Some(index) => Some(CollisionTarget::Family(Family::Of(ObjectId(index.try_into().ok()?)))),
            None => Some(CollisionTarget::Tilemap(ElementId(value.as_handle_of(HandleKind::Tilemap)?))),
        }
    }

    #[inline(never)]
    fn of_any(vm: &mut Context, value: Value) -> Result<Self> {
        Ok(Self(match value.as_array() {
            None => Self::target(vm, value)?.into_iter().collect(),
            Some(array) => {
                let targets = array.iter().filter_map(|value| Self::target(vm, value).transpose());
                without_many_repeats(targets.collect::<Result<_>>()?)
            }
        }))
    }

    #[inline]
    fn target(vm: &mut Context, value: Value) -> Result<Option<CollisionTarget>> {
        match (Who::of(vm, value), value.as_handle()) {
            (Some(Who::Family(family)), _) => Ok(Some(CollisionTarget::Family(family))),
            (Some(Who::One(slot)), _) => Ok(Some(CollisionTarget::Instance(slot))),
            (Some(Who::Nobody), _) => Ok(None),
            (None, Some(Handle { kind: HandleKind::Tilemap, index })) => {
                Ok(Some(CollisionTarget::Tilemap(ElementId(index))))
            }
            (None, _) => Err(not_a_target(value)),
        }
    }
}

/// Each repeat would search again, and find the same things again.
fn without_many_repeats(mut targets: SmallVec<[CollisionTarget; 2]>) -> SmallVec<[CollisionTarget; 2]> {
    const FEW: usize = 16;
    if targets.len() > FEW {
        let mut seen = HashSet::new();
        targets.retain(|target| seen.insert(*target));
    }
    targets
}

#[cold]
fn not_a_target(value: Value) -> Error {
    let error = Error::expected("an object, an instance, a tile map or an array of these", value);
    if value.as_str().is_some() || value.as_handle().is_some_and(|handle| handle.kind == HandleKind::Layer) {
        return error.help("to collide with the tiles on a layer, get its tile map with `layer_tilemap_get_id`");
    }
    error
}

impl FromValue<'_> for Targets {
    const EFFECT: EffectClass = EffectClass::ReadsState;

    #[inline(always)]
    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        match Self::of_handle(value) {
            Some(CollisionTarget::Family(Family::Of(object))) if World::of(vm).objects.all.get(object).is_none() => {
                Ok(Self(SmallVec::new()))
            }
            Some(target) => Ok(Self::one(target)),
            None => Self::of_any(vm, value),
        }
    }
}

/// A layer of the target room, by its name or handle. One that is not there is reported with a warning.
#[derive(Clone, Copy)]
pub struct Layer(pub Option<LayerId>);

impl Layer {
    pub fn find(world: &World, value: Value) -> Option<LayerId> {
        let layers = world.target_layers();
        let layer = match value.as_str() {
            Some(name) => layers.named(name),
            None => layers.get(LayerId(value.as_index_of(HandleKind::Layer)?)).filter(|layer| layer.name().is_some()),
        };
        layer.map(|layer| layer.id)
    }

    /// Says that there is no such layer, with the nearest name.
    pub fn missing(world: &World, value: Value) -> Error {
        let room = world.other_target().or(world.rooms.current());
        let room = room.map_or("this game", |room| &world.rooms.all[room].name);
        let Some(name) = value.as_str() else {
            return Error::expected(&format!("a layer of {room}"), value)
                .help("a layer belongs to its room, so get it again with `layer_get_id` after the room changes");
        };
        let names = || world.target_layers().all().rev().filter_map(|layer| layer.name());
        let error = Error::new(format!("there is no layer `{name}` in {room}"));
        match gimlet_diagnostics::nearest(name, names()) {
            None if names().next().is_some() => {
                error.help(format!("its layers are: {}", names().take(20).collect::<Vec<_>>().join(", ")))
            }
            _ => error.suggest(name, names()),
        }
    }

    pub fn value(id: Option<LayerId>) -> Value {
        handle(HandleKind::Layer, id.map(|id| id.0.cast_unsigned()))
    }
}

impl FromValue<'_> for Layer {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::Layer);

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let layer = Self::find(World::of(vm), value);
        if layer.is_none() {
            vm.warn(|vm| Self::missing(World::of(vm), value));
        }
        Ok(Self(layer))
    }
}

/// A layer of the current room for an instance to be on, which must exist.
#[derive(Clone, Copy)]
pub struct InstanceLayer(pub LayerId);

impl FromValue<'_> for InstanceLayer {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::Layer);

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let world = World::of_mut(vm);
        let target = world.rooms.target.take();
        let layer = Layer::find(world, value).ok_or_else(|| Layer::missing(world, value));
        world.rooms.target = target;
        layer.map(Self)
    }
}
