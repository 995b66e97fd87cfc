//! Objects' depths, and the events for losing all lives or health.

use gimlet_project::Event;
use gimlet_stdlib_engine::arguments::Object;
use gimlet_vm::{Context, Result, Value, Vm, builtin, forward};
use gimlet_world::objects::Family;
use gimlet_world::{World, events};

/// The depth that an object's instances start at.
pub fn depth_of(vm: &Context, object: Value) -> i32 {
    let world = World::of(vm);
    Object::of(world, object).map_or(0, |object| object_get_depth(world, Object(object)))
}

forward! { |vm|
    /// Use `instance_create_depth` or `instance_create_layer`.
    instance_create(x, y, object) => instance_create_depth(x, y, depth_of(vm, object), object);
}

/// Gives the depth that an object's instances start at. Today only an instance has a `depth`.
#[builtin]
fn object_get_depth(world: &World, Object(object): Object) -> i32 {
    world.objects.all[object].depth.unwrap_or(0)
}

/// Sets the depth that an object's instances start at. Today only an instance has a `depth`.
#[builtin]
fn object_set_depth(world: &mut World, Object(object): Object, depth: i32) {
    world.objects.all[object].depth = Some(depth);
}

/// Whether `lives` and `health` were above 0 when they were last looked at.
pub struct Losses([bool; 2]);

impl Default for Losses {
    fn default() -> Self {
        Self([false, true])
    }
}

/// Runs the No More Lives and No More Health events, if those variables have fallen to 0.
pub fn announce_losses(vm: &mut Vm) -> Result<()> {
    for (index, (variable, event)) in
        [("lives", Event::NoMoreLives), ("health", Event::NoMoreHealth)].into_iter().enumerate()
    {
        let world = World::of(vm);
        if world.objects.having(event).next().is_none() {
            continue;
        }
        // Every instance answers to these global variables.
        let Some(any) = world.instances.active(Family::All).next() else { continue };
        let holder = world.instances.variables(any.slot());
        let name = vm.heap.name(variable);
        let has_some = vm.stored_member(holder, name)?.and_then(Value::as_number).is_some_and(|amount| amount > 0.0);
        if std::mem::replace(&mut vm.state.get_mut::<Losses>().0[index], has_some) && !has_some {
            events::broadcast(vm, event)?;
        }
    }
    Ok(())
}
