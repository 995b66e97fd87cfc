//! Counting instances, and finding them by number or by distance.

use gimlet_collision::{Point, Rect};
use gimlet_vm::{Context, Result, This, Value, builtin, variable};
use gimlet_world::World;
use gimlet_world::instances::{Slot, point};
use gimlet_world::objects::Family;

use crate::arguments::{Who, caller, instance_or_noone};

/// What `distance_to_object` gives when there is nothing to measure to.
const NO_DISTANCE: f64 = 1_000_000.0;

/// Tells whether an instance, or any instance of an object, is in the room and active.
#[builtin]
fn instance_exists(vm: &mut Context, instance: Value) -> bool {
    Who::of(vm, instance).is_some_and(|who| who.count(World::of(vm)) > 0)
}

/// Counts the active instances of an object and its descendants.
#[builtin]
fn instance_number(world: &World, object: Who) -> usize {
    object.count(world)
}

/// Gives the nth active instance of an object, counting from 0, or `noone`.
#[builtin]
fn instance_find(world: &mut World, object: Who, n: i32) -> Value {
    let slot = usize::try_from(n).ok().and_then(|n| match object {
        Who::Family(family) => world.instances.nth_active(family, n),
        _ => object.active(world).nth(n),
    });
    instance_or_noone(world, slot)
}

/// How many instances are active.
#[variable]
fn instance_count(world: &World) -> usize {
    world.instances.count(Family::All)
}

/// The id of each active instance, and `noone` past the last.
#[variable]
fn instance_id(world: &mut World, index: usize) -> Value {
    let slot = world.instances.nth_active(Family::All, index);
    instance_or_noone(world, slot)
}

/// Gives the id of the nth active instance, or `noone`.
#[builtin]
fn instance_id_get(world: &mut World, n: i32) -> Value {
    instance_find(world, Who::Family(Family::All), n)
}

/// Gives the instance of an object whose position is nearest to a point, or `noone`.
#[builtin]
fn instance_nearest(world: &World, x: f64, y: f64, object: Who) -> Value {
    least(world, object, |slot| squared_distance(world, slot, Point::new(x, y)))
}

/// Gives the instance of an object whose position is furthest from a point, or `noone`.
#[builtin]
fn instance_furthest(world: &World, x: f64, y: f64, object: Who) -> Value {
    least(world, object, |slot| -squared_distance(world, slot, Point::new(x, y)))
}

/// Gives the gap between this instance's bounding box and that of the nearest other instance of an object.
#[builtin]
fn distance_to_object(vm: &mut Context, this: This, object: Who) -> Result<f64> {
    let collisions = World::collisions(vm, &[]);
    let own = caller(collisions.world(), this)?;
    let (bounds, others) =
        (collisions.reported_bounds(own), object.active(collisions.world()).filter(|&slot| slot != own));
    Ok(others.map(|slot| bounds.distance(collisions.reported_bounds(slot))).reduce(f64::min).unwrap_or(NO_DISTANCE))
}

/// Gives the distance from this instance's bounding box to a point.
#[builtin]
fn distance_to_point(vm: &mut Context, this: This, x: f32, y: f32) -> Result<f64> {
    let collisions = World::collisions(vm, &[]);
    Ok(collisions.reported_bounds(caller(collisions.world(), this)?).distance(Rect::new(x, y, x, y)))
}

fn squared_distance(world: &World, slot: Slot, to: Point) -> f64 {
    let offset = point(world.instances.position(slot)) - to;
    offset.x * offset.x + offset.y * offset.y
}

/// The instance with the lowest score, and of those the oldest.
fn least(world: &World, who: Who, score: impl Fn(Slot) -> f64) -> Value {
    let scores = who.active(world).map(|slot| (slot, score(slot)));
    instance_or_noone(
        world,
        scores.reduce(|best, next| if next.1 < best.1 { next } else { best }).map(|(slot, _)| slot),
    )
}
