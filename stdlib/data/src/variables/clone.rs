//! Deep copies.

use std::collections::VecDeque;

use gimlet_vm::{Heap, Result, Unpacked, Value, builtin};
use rustc_hash::FxHashMap;

const DEFAULT_DEPTH: i32 = 128;

/// A copy of a value, and of the arrays and structs inside it down to a depth. Methods that were bound to a copied
/// struct are bound to its copy.
#[builtin]
fn variable_clone(heap: &mut Heap, value: Value, depth: Option<i32>) -> Result<Value> {
    let mut cloner = Cloner { heap, copies: FxHashMap::default(), unfilled: VecDeque::new() };
    let copy = cloner.begin(value, depth.unwrap_or(DEFAULT_DEPTH).max(0))?;
    // Every copy exists before any is filled, so a method finds the copy of its struct wherever that is.
    let mut pairs = Vec::new();
    while let Some((original, copy, depth)) = cloner.unfilled.pop_front() {
        if depth > 0 {
            cloner.children(original).into_iter().try_for_each(|child| cloner.begin(child, depth - 1).map(drop))?;
        }
        pairs.push((original, copy));
    }
    pairs.into_iter().try_for_each(|(original, copy)| cloner.fill(original, copy))?;
    Ok(copy)
}

struct Cloner<'a> {
    heap: &'a mut Heap,
    /// By the original's address. What is shared, or holds itself, is copied once.
    copies: FxHashMap<usize, Value>,
    /// Originals, their empty copies, and how many levels below them are to be copied.
    unfilled: VecDeque<(Value, Value, i32)>,
}

impl Cloner<'_> {
    /// Makes the empty copy of an array or a struct. Any other value is its own copy.
    fn begin(&mut self, original: Value, depth: i32) -> Result<Value> {
        let Some(address) = original.address().filter(|address| !self.copies.contains_key(address)) else {
            return Ok(original);
        };
        self.heap.check_time()?;
        let copy = match original.unpack() {
            Unpacked::Array(array) => self.heap.filled_array(array.len(), Value::ZERO)?.into(),
            Unpacked::Struct(holder) if !holder.is_instance() && !holder.is_weak_reference() => {
                let copy = self.heap.new_struct();
                copy.set_statics(self.heap, holder.statics(self.heap))?;
                copy.into()
            }
            _ => return Ok(original),
        };
        self.copies.insert(address, copy);
        self.unfilled.push_back((original, copy, depth));
        Ok(copy)
    }

    fn children(&self, original: Value) -> Vec<Value> {
        match original.unpack() {
            Unpacked::Array(array) => array.iter().filter(|element| element.address().is_some()).collect(),
            Unpacked::Struct(holder) => holder.members(self.heap).into_iter().map(|(_, value)| value).collect(),
            _ => Vec::new(),
        }
    }

    fn fill(&mut self, original: Value, copy: Value) -> Result<()> {
        if let Some((original, copy)) = original.as_array().zip(copy.as_array()) {
            for (index, element) in original.iter().enumerate() {
                let element = self.counterpart(element);
                copy.replace(self.heap, index, element);
            }
        } else if let Some((original, copy)) = original.as_struct().zip(copy.as_struct()) {
            for (name, value) in original.members(self.heap) {
                let value = self.counterpart(value);
                copy.set_key(self.heap, name, value)?;
            }
        }
        Ok(())
    }

    /// What stands for a value inside a copy.
    fn counterpart(&mut self, value: Value) -> Value {
        let copy_of = |value: Value| self.copies.get(&value.address()?).copied();
        let Some(method) = value.as_method() else { return copy_of(value).unwrap_or(value) };
        match method.target().and_then(|target| copy_of(target.into())?.as_struct()) {
            Some(target) => self.heap.method(method.callee(), Some(target)).into(),
            None => value,
        }
    }
}
