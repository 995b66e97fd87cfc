//! Sorting, reversing and shuffling.

use std::cmp::Ordering;

use gimlet_system::Random;
use gimlet_vm::{Array, Callable, Context, EffectClass, FromValue, Heap, Result, Unpacked, Value, Vm, builtin};

use crate::sorting::{merge_sort, sort_array};
use crate::walk::Walk;

enum Order {
    Rising,
    Falling,
    By(Callable),
}

impl FromValue<'_> for Order {
    const EFFECT: EffectClass = EffectClass::ReadsState;

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        match value.as_number().filter(|_| value.as_handle().is_none()) {
            Some(1.0) => Ok(Self::Rising),
            Some(0.0 | -1.0) => Ok(Self::Falling),
            _ => Callable::from_value(vm, value).map(Self::By),
        }
    }
}

/// Sorts an array: rising for `true`, falling for `false`, or by a `function(a, b)` that gives 1 or more when `a` goes
/// after `b`. Equal elements keep their order.
#[builtin]
fn array_sort(vm: &mut Vm, array: Array, order: Order) -> Result<()> {
    match order {
        Order::Rising => sort_array(&mut vm.heap, array, natural_order)?,
        Order::Falling => sort_array(&mut vm.heap, array, |a, b| natural_order(b, a))?,
        Order::By(function) => {
            let mut values = array.snapshot(&mut vm.heap);
            vm.with_callback(function, |vm, order| {
                merge_sort(&mut values, &mut Vec::new(), &mut |a, b| Ok(order.call(vm, [a, b])?.to_real()? >= 1.0))
            })?;
            array.truncate(0);
            array.extend(&mut vm.heap, &values)?;
        }
    }
    Ok(())
}

/// A new array of the elements in the opposite order.
#[builtin]
fn array_reverse(heap: &mut Heap, array: Array, offset: Option<i64>, length: Option<i64>) -> Result<Array> {
    heap.collect_array(Walk::clamped(array.len(), offset, length).values(array).rev())
}

/// Reverses an array in place, and says how many elements took part.
#[builtin]
fn array_reverse_ext(heap: &mut Heap, array: Array, offset: Option<i64>, length: Option<i64>) -> usize {
    let range = Walk::clamped(array.len(), offset, length).range();
    array.rearrange(heap, |all| all[range.clone()].reverse());
    range.len()
}

/// A new array of the elements in a random order.
#[builtin]
fn array_shuffle(
    heap: &mut Heap,
    random: &mut Random,
    array: Array,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<Array> {
    let copy = heap.collect_array(Walk::clamped(array.len(), offset, length).values(array))?;
    array_shuffle_ext(heap, random, copy, None, None);
    Ok(copy)
}

/// Shuffles an array in place.
#[builtin]
fn array_shuffle_ext(heap: &mut Heap, random: &mut Random, array: Array, offset: Option<i64>, length: Option<i64>) {
    let range = Walk::clamped(array.len(), offset, length).range();
    array.rearrange(heap, |all| random.shuffle(&mut all[range]));
}

/// A total order, as Rust's sorts need: numbers, then strings, then everything else.
#[inline]
fn natural_order(a: Value, b: Value) -> Ordering {
    match (a.as_real(), b.as_real()) {
        (Some(a), Some(b)) => a.total_cmp(&b),
        _ => mixed_order(a, b),
    }
}

fn mixed_order(a: Value, b: Value) -> Ordering {
    // Large int64s that round to the same real differ by what the rounding lost.
    let lost = |value: Value| match value.unpack() {
        Unpacked::Int64(number) => i128::from(number) - number as f64 as i128,
        _ => 0,
    };
    match (a.as_str(), b.as_str(), a.as_number(), b.as_number()) {
        (Some(a), Some(b), ..) => a.cmp(b),
        (.., Some(left), Some(right)) => left.total_cmp(&right).then_with(|| lost(a).cmp(&lost(b))),
        (a_text, b_text, left, right) => (left.is_none(), a_text.is_none()).cmp(&(right.is_none(), b_text.is_none())),
    }
}
