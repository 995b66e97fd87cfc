//! Switching instances off and on. One that is off has no events, and only its id finds it.

use gimlet_collision::{Point, Rect};
use gimlet_vm::{Context, This, builtin};
use gimlet_world::instances::Slot;
use gimlet_world::objects::Family;
use gimlet_world::{Collisions, World};

use crate::arguments::{Layer, Who};
use crate::layers::instances_on;

/// Activates every instance.
#[builtin]
fn instance_activate_all(vm: &mut Context) {
    switch(vm, Family::All, true, |_, _| true);
}

/// Deactivates every instance, or every one but this.
#[builtin]
fn instance_deactivate_all(vm: &mut Context, This(this): This, notme: bool) {
    switch(vm, Family::All, false, |room, slot| !notme || room.world().instances.variables(slot) != this);
}

/// Activates an instance, or all those of an object.
#[builtin]
fn instance_activate_object(vm: &mut Context, object: Who) {
    switch_these(vm, object, true);
}

/// Deactivates an instance, or all those of an object.
#[builtin]
fn instance_deactivate_object(vm: &mut Context, object: Who) {
    switch_these(vm, object, false);
}

/// Activates the instances whose bounding boxes touch a region, or those that do not.
#[builtin]
fn instance_activate_region(vm: &mut Context, left: f64, top: f64, width: f64, height: f64, inside: bool) {
    switch(vm, Family::All, true, |room, slot| {
        touches(room.reported_bounds(slot), [left, top, width, height]) == inside
    });
}

/// Deactivates the instances whose bounding boxes touch a region, or those that do not.
#[builtin]
fn instance_deactivate_region(
    vm: &mut Context,
    This(this): This,
    left: f64,
    top: f64,
    width: f64,
    height: f64,
    inside: bool,
    notme: bool,
) {
    switch(vm, Family::All, false, |room, slot| {
        touches(room.reported_bounds(slot), [left, top, width, height]) == inside
            && (!notme || room.world().instances.variables(slot) != this)
    });
}

/// Activates the instances on a layer.
#[builtin]
fn instance_activate_layer(vm: &mut Context, layer: Layer) {
    switch_layer(vm, layer, true);
}

/// Deactivates the instances on a layer.
#[builtin]
fn instance_deactivate_layer(vm: &mut Context, layer: Layer) {
    switch_layer(vm, layer, false);
}

fn switch_these(vm: &mut Context, who: Who, active: bool) {
    match who {
        Who::Family(family) => switch(vm, family, active, |_, _| true),
        Who::One(slot) => World::of_mut(vm).instances.set_active(slot, active),
        Who::Nobody => {}
    }
}

fn switch_layer(vm: &mut Context, layer: Layer, active: bool) {
    let world = World::of_mut(vm);
    instances_on(world, layer).into_iter().for_each(|slot| world.instances.set_active(slot, active));
}

fn switch(vm: &mut Context, family: Family, active: bool, is_chosen: impl Fn(Collisions, Slot) -> bool) {
    let room = World::collisions(vm, &[]);
    let instances = &room.world().instances;
    let others = instances.present(family).filter(|&ticket| instances.is_active(ticket) != active);
    let chosen: Vec<_> = others.map(|ticket| ticket.slot()).filter(|&slot| is_chosen(room, slot)).collect();
    chosen.into_iter().for_each(|slot| World::of_mut(vm).instances.set_active(slot, active));
}

fn touches(bounds: Rect, [left, top, width, height]: [f64; 4]) -> bool {
    bounds.closed().intersects(Rect::between(Point::new(left, top), Point::new(left + width, top + height)).closed())
}
