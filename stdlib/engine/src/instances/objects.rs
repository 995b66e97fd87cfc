//! The properties of objects. Changing one affects the instances that are created afterwards.

use gimlet_vm::{Context, FromValue, HandleKind, ParameterType, Result, Value, builtin};
use gimlet_world::World;
use gimlet_world::objects::{self, Family};

use crate::arguments::{MaybeSprite, Object, handle};

gimlet_vm::topic!("Objects");

/// What `object_get_parent` gives for an object with no parent.
const NO_PARENT: i32 = -100;

/// An object to ask about or change. As in GameMaker, one that does not exist is no error, so it is only a warning.
#[derive(Clone, Copy)]
struct AnyObject(Option<Object>);

impl AnyObject {
    fn has(self, world: &World, flag: fn(&objects::Object) -> bool) -> bool {
        self.0.is_some_and(|Object(object)| flag(&world.objects.all[object]))
    }

    fn edit(self, world: &mut World, edit: impl FnOnce(&mut objects::Object)) {
        if let Some(Object(object)) = self.0 {
            edit(&mut world.objects.all[object]);
        }
    }
}

impl FromValue<'_> for AnyObject {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::Object);

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        Ok(Self(Object::from_value(vm, value).map_err(|error| vm.warn(|_| error)).ok()))
    }
}

/// Tells whether there is such an object.
#[builtin]
fn object_exists(world: &World, object: Value) -> bool {
    Object::of(world, object).is_some()
}

/// Gives an object's name.
#[builtin]
fn object_get_name(world: &World, object: Value) -> String {
    Object::of(world, object).map_or("<undefined>", |object| &world.objects.all[object].name).to_owned()
}

/// Gives an object's parent: -100 if it has none, and -1 if there is no such object.
#[builtin]
fn object_get_parent(world: &World, object: Value) -> Value {
    match Object::of(world, object).map(|object| world.instances.hierarchy().parent(object)) {
        Some(None) => HandleKind::Object.handle(NO_PARENT).into(),
        parent => handle(HandleKind::Object, parent.flatten().map(|parent| parent.0)),
    }
}

/// Tells whether the second object is the first one's parent, or its parent's parent, and so on.
#[builtin]
fn object_is_ancestor(world: &World, object: Value, ancestor: Value) -> bool {
    let objects = Object::of(world, object).zip(Object::of(world, ancestor));
    objects.is_some_and(|(object, ancestor)| {
        object != ancestor && world.instances.hierarchy().belongs(object, Family::Of(ancestor))
    })
}

/// Tells whether an object is marked as using physics.
#[builtin]
fn object_get_physics(world: &World, object: AnyObject) -> bool {
    object.has(world, |object| object.uses_physics)
}

/// Gives an object's sprite, or -1.
#[builtin]
fn object_get_sprite(world: &World, object: Value) -> MaybeSprite {
    MaybeSprite(Object::of(world, object).and_then(|object| world.objects.all[object].sprite))
}

/// Sets the sprite of an object's new instances.
#[builtin]
fn object_set_sprite(world: &mut World, object: AnyObject, MaybeSprite(sprite): MaybeSprite) {
    object.edit(world, |object| object.sprite = sprite);
}

/// Gives the sprite that an object collides with, or -1 if it uses its own.
#[builtin]
fn object_get_mask(world: &World, object: Value) -> MaybeSprite {
    MaybeSprite(Object::of(world, object).and_then(|object| world.objects.all[object].mask))
}

/// Sets the sprite that an object's new instances collide with.
#[builtin]
fn object_set_mask(world: &mut World, object: AnyObject, MaybeSprite(mask): MaybeSprite) {
    object.edit(world, |object| object.mask = mask);
}

macro_rules! flags {
    ($($flag:ident: $get:ident, $set:ident;)*) => {$(
        /// Tells whether an object's new instances have this flag.
        #[builtin]
        fn $get(world: &World, object: AnyObject) -> bool {
            object.has(world, |object| object.$flag)
        }

        /// Sets this flag for an object's new instances.
        #[builtin]
        fn $set(world: &mut World, object: AnyObject, $flag: bool) {
            object.edit(world, |object| object.$flag = $flag);
        }
    )*};
}

flags! {
    solid: object_get_solid, object_set_solid;
    visible: object_get_visible, object_set_visible;
    persistent: object_get_persistent, object_set_persistent;
}
