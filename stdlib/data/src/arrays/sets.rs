//! Arrays as sets: each value once, in the order that it first occurs.

use std::hash::{Hash, Hasher};

use gimlet_vm::{Array, Handle, Heap, Result, Unpacked, Value, builtin};
use rustc_hash::FxHashSet;

use super::{each_array, write_back};
use crate::walk::Walk;

/// A new array of the elements, without repeats.
#[builtin]
fn array_unique(heap: &mut Heap, array: Array, offset: Option<i64>, length: Option<i64>) -> Result<Array> {
    without_repeats(heap, Walk::clamped(array.len(), offset, length).values(array))
}

/// Moves the first of each value to the front, and says how many there are.
#[builtin]
fn array_unique_ext(heap: &mut Heap, array: Array, offset: Option<i64>, length: Option<i64>) -> Result<usize> {
    let unique = array_unique(heap, array, offset, length)?;
    Ok(write_back(heap, array, Walk::clamped(array.len(), offset, length), unique))
}

/// A new array of the values that are in any of several arrays.
#[builtin]
fn array_union(heap: &mut Heap, arrays: &[Value]) -> Result<Array> {
    without_repeats(heap, each_array(arrays)?.into_iter().flat_map(Array::iter))
}

/// A new array of the values that are in all of several arrays.
#[builtin]
fn array_intersection(heap: &mut Heap, first: Array, others: &[Value]) -> Result<Array> {
    let mut common: Vec<_> = first.iter().collect();
    for other in each_array(others)? {
        let mut members = Members::default();
        other.iter().try_for_each(|value| members.insert(heap, value).map(drop))?;
        common.retain(|&value| heap.check_time().is_ok() && members.0.contains(&Member::of(value)));
        heap.check_time()?;
    }
    without_repeats(heap, common.into_iter())
}

fn without_repeats(heap: &mut Heap, values: impl Iterator<Item = Value>) -> Result<Array> {
    let (mut seen, unique) = (Members::default(), heap.array(&[])?);
    for value in values {
        if seen.insert(heap, value)? {
            unique.push(heap, value)?;
        }
    }
    Ok(unique)
}

#[derive(Default)]
struct Members(FxHashSet<Member>);

impl Members {
    /// Says whether the value is new.
    fn insert(&mut self, heap: &Heap, value: Value) -> Result<bool> {
        heap.check_time()?;
        Ok(self.0.insert(Member::of(value)))
    }
}

/// What makes a value the same as another in a set. Numbers are the same whatever their type.
#[derive(PartialEq, Eq, Hash)]
enum Member {
    Undefined,
    Whole(i64),
    Fraction(u64),
    Pointer(i64),
    Handle(Handle),
    Text(Text),
    Object(Option<usize>),
}

#[derive(PartialEq, Eq)]
struct Text(gimlet_vm::Str);

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_str().hash(state);
    }
}

impl Member {
    fn of(value: Value) -> Self {
        match value.unpack() {
            Unpacked::Undefined => Self::Undefined,
            Unpacked::Real(number) if number as i64 as f64 == number => Self::Whole(number as i64),
            // The bits of a NaN depend on how it was worked out.
            Unpacked::Real(number) if number.is_nan() => Self::Fraction(f64::NAN.to_bits()),
            Unpacked::Real(number) => Self::Fraction(number.to_bits()),
            Unpacked::Int32(number) => Self::Whole(number.into()),
            Unpacked::Int64(number) => Self::Whole(number),
            Unpacked::Bool(truth) => Self::Whole(truth.into()),
            Unpacked::Pointer(address) => Self::Pointer(address),
            Unpacked::Handle(handle) => Self::Handle(handle),
            Unpacked::String(text) => Self::Text(Text(text)),
            Unpacked::Array(_) | Unpacked::Struct(_) | Unpacked::Method(_) => Self::Object(value.address()),
        }
    }
}
