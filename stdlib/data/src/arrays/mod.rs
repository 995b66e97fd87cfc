//! Arrays.

mod callbacks;
mod elements;
mod order;
mod search;
mod sets;

use gimlet_vm::{Array, Error, Heap, Result, Value};

use crate::walk::Walk;

gimlet_vm::topic!("Arrays");

/// Puts values back where a walk began, as the functions that work in place do, and says how many there were.
fn write_back(heap: &mut Heap, array: Array, walk: Walk, values: Array) -> usize {
    for (index, value) in walk.indices().zip(values.iter()) {
        array.replace(heap, index, value);
    }
    values.len()
}

/// The arguments of a function that takes any number of arrays.
fn each_array(values: &[Value]) -> Result<Vec<Array>> {
    values.iter().map(|&value| value.as_array().ok_or_else(|| Error::expected("an array", value))).collect()
}
