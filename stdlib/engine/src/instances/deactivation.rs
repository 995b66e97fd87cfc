//! Switching instances off and on. One that is off has no events, and only its id finds it.
//!
//! A call that picks out many acts on those in the caller's own collision space, unless it is given another.

use gimlet_collision::{Point, Rect};
use gimlet_project::Space;
use gimlet_vm::{Constant, Context, Struct, This, builtin, constants};
use gimlet_world::instances::Slot;
use gimlet_world::objects::Family;
use gimlet_world::{Collisions, World};

use crate::arguments::{Layer, Who};
use crate::layers::instances_on;

/// The caller, and the `colspace` that it gave.
type Reach = (Struct, Option<i32>);

const EVERY_SPACE: i32 = 3;

constants! {
    ..[
        ("colspace.room", Space::Room as i32),
        ("colspace.ui_view", Space::Viewports as i32),
        ("colspace.ui_display", Space::Display as i32),
        ("colspace.colspace_all", EVERY_SPACE),
    ].map(|(name, value)| (name, Constant::Int64(value.into())))
}

/// Activates every instance.
#[builtin]
fn instance_activate_all(vm: &mut Context, This(this): This, space: Option<i32>) {
    switch(vm, (this, space), Family::All, true, |_, _| true);
}

/// Deactivates every instance, or every one but this.
#[builtin]
fn instance_deactivate_all(vm: &mut Context, This(this): This, notme: bool, space: Option<i32>) {
    switch(vm, (this, space), Family::All, false, |room, slot| {
        !notme || room.world().instances.variables(slot) != this
    });
}

/// Activates an instance, or all those of an object.
#[builtin]
fn instance_activate_object(vm: &mut Context, This(this): This, object: Who, space: Option<i32>) {
    switch_these(vm, (this, space), object, true);
}

/// Deactivates an instance, or all those of an object.
#[builtin]
fn instance_deactivate_object(vm: &mut Context, This(this): This, object: Who, space: Option<i32>) {
    switch_these(vm, (this, space), object, false);
}

/// Activates the instances whose bounding boxes touch a region, or those that do not.
#[builtin]
fn instance_activate_region(
    vm: &mut Context,
    This(this): This,
    left: f64,
    top: f64,
    width: f64,
    height: f64,
    inside: bool,
    space: Option<i32>,
) {
    switch(vm, (this, space), Family::All, true, |room, slot| {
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
    space: Option<i32>,
) {
    switch(vm, (this, space), Family::All, false, |room, slot| {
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

fn switch_these(vm: &mut Context, reach: Reach, who: Who, active: bool) {
    match who {
        Who::Family(family) => switch(vm, reach, family, active, |_, _| true),
        Who::One(slot) => World::of_mut(vm).instances.set_active(slot, active),
        Who::Nobody => {}
    }
}

fn switch_layer(vm: &mut Context, layer: Layer, active: bool) {
    let world = World::of_mut(vm);
    instances_on(world, layer).into_iter().for_each(|slot| world.instances.set_active(slot, active));
}

fn switch(
    vm: &mut Context,
    (caller, space): Reach,
    family: Family,
    active: bool,
    is_chosen: impl Fn(Collisions, Slot) -> bool,
) {
    let room = World::collisions(vm, &[]);
    let instances = &room.world().instances;
    let others = instances.present(family).filter(|&ticket| instances.is_active(ticket) != active);
    let space = space.unwrap_or(room.world().space_of(caller) as i32);
    let is_reached = |slot| space == EVERY_SPACE || room.world().space(slot) as i32 == space;
    let chosen: Vec<_> =
        others.map(|ticket| ticket.slot()).filter(|&slot| is_reached(slot) && is_chosen(room, slot)).collect();
    chosen.into_iter().for_each(|slot| World::of_mut(vm).instances.set_active(slot, active));
}

fn touches(bounds: Rect, [left, top, width, height]: [f64; 4]) -> bool {
    bounds.closed().intersects(Rect::between(Point::new(left, top), Point::new(left + width, top + height)).closed())
}
