//! Looking for values in arrays, and comparing arrays.

use gimlet_vm::{Array, Value, Vm, builtin};
use rustc_hash::FxHashSet;

use crate::walk::Walk;

/// The index of the first element that equals a value, or -1.
#[builtin]
fn array_get_index(vm: &mut Vm, array: Array, value: Value, offset: Option<i64>, length: Option<i64>) -> isize {
    let mut entries = Walk::clamped(array.len(), offset, length).entries(array);
    entries.find(|&(_, element)| vm.equal(element, value)).map_or(-1, |(index, _)| index as isize)
}

/// Whether any element equals a value.
#[builtin]
fn array_contains(vm: &mut Vm, array: Array, value: Value, offset: Option<i64>, length: Option<i64>) -> bool {
    array_get_index(vm, array, value, offset, length) >= 0
}

/// Whether an array has any of some values, or with `match_all` each of them as often as it is listed.
#[builtin]
fn array_contains_ext(
    vm: &mut Vm,
    array: Array,
    values: Array,
    match_all: Option<bool>,
    offset: Option<i64>,
    length: Option<i64>,
) -> bool {
    let mut unmatched: Vec<_> = Walk::clamped(array.len(), offset, length).values(array).collect();
    let take = |value| {
        let found = unmatched.iter().position(|&element| vm.equal(element, value));
        found.map(|index| unmatched.swap_remove(index)).is_some()
    };
    if match_all == Some(true) { values.iter().all(take) } else { values.iter().any(take) }
}

/// Whether two arrays have equal elements, looking into any arrays that they hold.
#[builtin]
fn array_equals(vm: &mut Vm, one: Value, other: Value) -> bool {
    let Some(mut pair) = one.as_array().zip(other.as_array()) else { return false };
    // Each pair is compared once, so arrays that hold themselves come to an end.
    let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
    loop {
        let is_equal = pair.0.len() == pair.1.len()
            && pair.0.iter().zip(pair.1.iter()).all(|(left, right)| match left.as_array().zip(right.as_array()) {
                Some(inner) => {
                    pending.extend(seen.insert(inner).then_some(inner));
                    true
                }
                None => vm.equal(left, right),
            });
        match pending.pop() {
            Some(next) if is_equal => pair = next,
            _ => return is_equal,
        }
    }
}
