//! Asking what the calling instance would touch at a position. Scripts do so in their tightest loops, so each question
//! is put to the grids that the VM has on loan, then to [`Placed`], and becomes a [`Query`] only if neither can tell.

use gimlet_project::ObjectId;
use gimlet_vm::{Array, Context, FromValue, HandleKind, Result, This, Value};
use gimlet_world::objects::Family;
use gimlet_world::{CollisionTarget, Hit, Placed, Wanted, World};

use super::queries::Query;
use crate::arguments::{Targets, hit_or_noone, hit_value};

/// A longer array is worth searching for repeats first.
const FEW_TARGETS: usize = 16;

#[inline(always)]
pub fn meets(vm: &mut Context, this: This, [x, y]: [f32; 2], targets: Value) -> Result<bool> {
    if let Some(is_met) = vm.meets_lent(this.0, [x, y], targets) {
        return Ok(is_met);
    }
    match find_off_grid(vm, this, [x, y], targets, Wanted::Any) {
        Some(found) => Ok(found.is_some()),
        None => meets_any(vm, this, x, y, targets),
    }
}

#[inline(always)]
pub fn meets_solid(vm: &mut Context, this: This, [x, y]: [f32; 2]) -> Result<bool> {
    if let Some(placed) = Placed::of(vm, this.0, [x, y])
        && let Some(found) = placed.find(CollisionTarget::Solids, Wanted::Any)
    {
        return Ok(found.is_some());
    }
    query_solids(vm, this, x, y)
}

/// An instance or a tile map, or `noone`.
#[inline(always)]
pub fn first(vm: &mut Context, this: This, [x, y]: [f32; 2], targets: Value) -> Result<Value> {
    if let Some(found) = vm.first_lent(this.0, [x, y], targets) {
        return Ok(found.unwrap_or(Value::NOONE));
    }
    match find_off_grid(vm, this, [x, y], targets, Wanted::Oldest) {
        Some(found) => Ok(hit_or_noone(World::of(vm), found)),
        None => first_of_any(vm, this, x, y, targets),
    }
}

/// What is found of an object that has no grid to lend. Only this case is inlined where scripts call.
#[inline(always)]
fn find_off_grid(vm: &Context, this: This, position: [f32; 2], target: Value, wanted: Wanted) -> Option<Option<Hit>> {
    let object = ObjectId(target.as_handle_of(HandleKind::Object)?.try_into().ok()?);
    let target = CollisionTarget::Family(Family::Of(object));
    Placed::of(vm, this.0, position).filter(|placed| !placed.has_grid(target))?.find(target, wanted)
}

#[inline(never)]
fn meets_any(vm: &mut Context, this: This, x: f32, y: f32, targets: Value) -> Result<bool> {
    let find = |placed: Placed, handle, target| {
        let is_met =
            vm.meets_lent(this.0, [x, y], handle).or_else(|| Some(placed.find(target, Wanted::Any)?.is_some()));
        Some(is_met?.then_some(()))
    };
    match lend_and_find(vm, this, [x, y], targets, find) {
        Some(found) => Ok(found.is_some()),
        None => query(vm, this, [x, y], targets, Query::any),
    }
}

#[inline(never)]
fn first_of_any(vm: &mut Context, this: This, x: f32, y: f32, targets: Value) -> Result<Value> {
    let find = |placed: Placed, handle, target| {
        let search = || Some(placed.find(target, Wanted::Oldest)?.map(|hit| hit_value(World::of(vm), hit)));
        vm.first_lent(this.0, [x, y], handle).or_else(search)
    };
    match lend_and_find(vm, this, [x, y], targets, find) {
        Some(found) => Ok(found.unwrap_or(Value::NOONE)),
        None => query(vm, this, [x, y], targets, Query::first),
    }
}

/// What is found of an object or a tile map, or of the first in an array that has anything, if `find` can tell.
#[inline(always)]
fn lend_and_find<T>(
    vm: &Context,
    this: This,
    position: [f32; 2],
    targets: Value,
    find: impl Fn(Placed, Value, CollisionTarget) -> Option<Option<T>>,
) -> Option<Option<T>> {
    let array = targets.as_array().filter(|array| array.len() <= FEW_TARGETS);
    if array.is_some() {
        vm.state.note_array_of_targets();
    }
    let (placed, mut found) = (Placed::of(vm, this.0, position)?, None);
    for index in 0..array.map_or(1, Array::len) {
        let handle = array.map_or(Some(targets), |array| array.get(index))?;
        // Every element is looked at, since one that is no target is an error.
        let target = Targets::of_handle(handle)?;
        if placed.has_grid(target) {
            placed.lend(vm, handle, target);
        }
        if found.is_none() {
            found = find(placed, handle, target)?;
        }
    }
    Some(found)
}

#[inline(never)]
fn query<T>(
    vm: &mut Context,
    this: This,
    position: [f32; 2],
    targets: Value,
    answer: impl FnOnce(Query, &mut Context, &Targets) -> Result<T>,
) -> Result<T> {
    let targets = Targets::from_value(vm, &targets).map_err(|error| error.in_argument(2, "target"))?;
    answer(Query::Place(this, position), vm, &targets)
}

#[inline(never)]
fn query_solids(vm: &mut Context, this: This, x: f32, y: f32) -> Result<bool> {
    Query::Place(this, [x, y]).any(vm, &Targets::one(CollisionTarget::Solids))
}

#[inline(never)]
pub fn meets_anything(vm: &mut Context, this: This, x: f32, y: f32) -> Result<bool> {
    Query::Place(this, [x, y]).any(vm, &Targets::all())
}
