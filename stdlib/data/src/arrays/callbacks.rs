//! The array functions that call a function for each element.

use gimlet_vm::{Array, Callable, Error, Result, Value, Vm, builtin};

use super::elements::Size;
use super::write_back;
use crate::walk::Walk;

/// A new array whose elements come from `function(index)`.
#[builtin]
fn array_create_ext(vm: &mut Vm, Size(size): Size, function: Callable) -> Result<Array> {
    let array = vm.heap.filled_array(size, Value::ZERO)?;
    for index in 0..size {
        let element = vm.call_back(function, [index.into()])?;
        array.replace(&mut vm.heap, index, element);
    }
    Ok(array)
}

/// Calls `function(element, index)` for each element.
#[builtin]
fn array_foreach(
    vm: &mut Vm,
    array: Array,
    function: Callable,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<()> {
    entries(array, offset, length).try_for_each(|entry| vm.scoped(|vm| visit(vm, function, entry).map(drop)))
}

/// The index of the first element that passes `test(element, index)`, or -1.
#[builtin]
fn array_find_index(
    vm: &mut Vm,
    array: Array,
    test: Callable,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<isize> {
    Ok(first_to_give(true, vm, test, entries(array, offset, length))?.map_or(-1, |index| index as isize))
}

/// Whether any element passes `test(element, index)`.
#[builtin]
fn array_any(vm: &mut Vm, array: Array, test: Callable, offset: Option<i64>, length: Option<i64>) -> Result<bool> {
    Ok(first_to_give(true, vm, test, entries(array, offset, length))?.is_some())
}

/// Whether every element passes `test(element, index)`.
#[builtin]
fn array_all(vm: &mut Vm, array: Array, test: Callable, offset: Option<i64>, length: Option<i64>) -> Result<bool> {
    Ok(first_to_give(false, vm, test, entries(array, offset, length))?.is_none())
}

/// A new array of the elements that come before the first to fail `test(element, index)`.
#[builtin]
fn array_copy_while(
    vm: &mut Vm,
    array: Array,
    test: Callable,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<Array> {
    let kept = vm.heap.array(&[])?;
    for entry in entries(array, offset, length) {
        if !keep_if_passes(vm, test, entry, kept)? {
            break;
        }
    }
    Ok(kept)
}

/// A new array of the elements that pass `test(element, index)`.
#[builtin]
fn array_filter(vm: &mut Vm, array: Array, test: Callable, offset: Option<i64>, length: Option<i64>) -> Result<Array> {
    let kept = vm.heap.array(&[])?;
    entries(array, offset, length).try_for_each(|entry| keep_if_passes(vm, test, entry, kept).map(drop))?;
    Ok(kept)
}

/// Moves the elements that pass `test(element, index)` to the front, and says how many there are.
#[builtin]
fn array_filter_ext(
    vm: &mut Vm,
    array: Array,
    test: Callable,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<usize> {
    let walk = Walk::clamped(array.len(), offset, length);
    let kept = array_filter(vm, array, test, offset, length)?;
    Ok(write_back(&mut vm.heap, array, walk, kept))
}

/// A new array of what `function(element, index)` gives for each element.
#[builtin]
fn array_map(vm: &mut Vm, array: Array, function: Callable, offset: Option<i64>, length: Option<i64>) -> Result<Array> {
    let results = vm.heap.array(&[])?;
    for entry in entries(array, offset, length) {
        let result = visit(vm, function, entry)?;
        results.push(&mut vm.heap, result)?;
    }
    Ok(results)
}

/// Replaces each element with what `function(element, index)` gives, and says how many there were.
#[builtin]
fn array_map_ext(
    vm: &mut Vm,
    array: Array,
    function: Callable,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<usize> {
    entries(array, offset, length).try_fold(0, |count, (index, element)| {
        let result = visit(vm, function, (index, element))?;
        Ok(count + usize::from(array.replace(&mut vm.heap, index, result)))
    })
}

/// Folds an array into one value with `function(so_far, element, index)`.
#[builtin]
fn array_reduce(
    vm: &mut Vm,
    array: Array,
    function: Callable,
    initial: Option<Value>,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<Value> {
    let mut entries = entries(array, offset, length);
    let first = initial.or_else(|| entries.next().map(|(_, element)| element));
    let first = first.ok_or_else(|| Error::new("the array is empty, so an initial value is needed"))?;
    // Only the latest result is kept alive, by being the next call's argument.
    entries.try_fold(first, |so_far, (index, element)| {
        vm.scoped(|vm| vm.call_back(function, [so_far, element, index.into()]))
    })
}

fn entries(array: Array, offset: Option<i64>, length: Option<i64>) -> impl Iterator<Item = (usize, Value)> {
    Walk::clamped(array.len(), offset, length).entries(array)
}

#[inline(always)]
fn visit(vm: &mut Vm, function: Callable, (index, element): (usize, Value)) -> Result<Value> {
    vm.call_back(function, [element, index.into()])
}

fn first_to_give(
    answer: bool,
    vm: &mut Vm,
    test: Callable,
    entries: impl Iterator<Item = (usize, Value)>,
) -> Result<Option<usize>> {
    for entry in entries {
        if visit(vm, test, entry)?.to_bool()? == answer {
            return Ok(Some(entry.0));
        }
    }
    Ok(None)
}

#[inline(always)]
fn keep_if_passes(vm: &mut Vm, test: Callable, (index, element): (usize, Value), kept: Array) -> Result<bool> {
    vm.heap.pin(element);
    let passes = visit(vm, test, (index, element))?.to_bool()?;
    if passes {
        kept.push(&mut vm.heap, element)?;
    }
    Ok(passes)
}
