//! Looking for values in arrays, and comparing arrays.

use gimlet_vm::{Array, Context, Result, Value, builtin};
use rustc_hash::FxHashSet;

use crate::walk::Walk;

/// The index of the first element that equals a value, or -1.
#[builtin]
fn array_get_index(
    vm: &mut Context,
    array: Array,
    value: Value,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<isize> {
    let entries = Walk::clamped(array.len(), offset, length).entries(array);
    let is_wanted = value.equality_test(vm.settings.epsilon);
    Ok(vm.heap.search(entries, |&(_, element)| is_wanted(element))?.map_or(-1, |(index, _)| index as isize))
}

/// Whether any element equals a value.
#[builtin]
fn array_contains(
    vm: &mut Context,
    array: Array,
    value: Value,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<bool> {
    Ok(array_get_index(vm, array, value, offset, length)? >= 0)
}

/// Whether an array has any of some values, or with `match_all` each of them as often as it is listed.
#[builtin]
fn array_contains_ext(
    vm: &mut Context,
    array: Array,
    values: Array,
    match_all: Option<bool>,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<bool> {
    let mut unmatched: Vec<_> = Walk::clamped(array.len(), offset, length).values(array).collect();
    let needs_all = match_all == Some(true);
    for value in values.iter() {
        vm.heap.check_time()?;
        match vm.heap.search(0..unmatched.len(), |&index| vm.equal(unmatched[index], value))? {
            Some(index) if needs_all => _ = unmatched.swap_remove(index),
            None if !needs_all => {}
            found => return Ok(found.is_some()),
        }
    }
    Ok(needs_all)
}

/// Whether two arrays have equal elements, looking into any arrays that they hold.
#[builtin]
fn array_equals(vm: &mut Context, one: Value, other: Value) -> Result<bool> {
    let Some(mut pair) = one.as_array().zip(other.as_array()) else { return Ok(false) };
    // Each pair is compared once, so arrays that hold themselves come to an end.
    let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
    loop {
        let differs = |&(left, right): &(Value, Value)| match left.as_array().zip(right.as_array()) {
            Some(inner) => {
                pending.extend(seen.insert(inner).then_some(inner));
                false
            }
            None => !vm.equal(left, right),
        };
        if pair.0.len() != pair.1.len() || vm.heap.search(pair.0.iter().zip(pair.1.iter()), differs)?.is_some() {
            return Ok(false);
        }
        let Some(next) = pending.pop() else { return Ok(true) };
        vm.heap.check_time()?;
        vm.heap.check_size(seen.len() * size_of_val(&pair))?;
        pair = next;
    }
}
