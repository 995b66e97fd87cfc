//! Stacks.

use gimlet_vm::{Array, Context, HandleKind, Heap, Result, Root, Value, builtin};

use super::Structures;
use crate::table::{Id, Resource, free};

gimlet_vm::topic!("DS stacks");

pub(super) type StackId = Id<DsStack>;

/// The values from the bottom up.
pub(super) struct DsStack(pub(super) Root<Array>);

impl Resource for DsStack {
    const KIND: HandleKind = HandleKind::Stack;
}

impl DsStack {
    pub(super) fn new(heap: &mut Heap, values: &[Value]) -> Result<Self> {
        heap.array(values).map(|array| Self(heap.root(array)))
    }
}

/// Creates an empty stack.
#[builtin]
fn ds_stack_create(all: &mut Structures, heap: &mut Heap) -> Result<StackId> {
    Ok(all.stacks.add(DsStack::new(heap, &[])?))
}

/// Destroys a stack.
#[builtin]
fn ds_stack_destroy(vm: &mut Context, stack: StackId) {
    free(vm, |all: &mut Structures| all.stacks.remove(stack));
}

/// Empties a stack.
#[builtin]
fn ds_stack_clear(all: &Structures, stack: StackId) -> Result<()> {
    all.stacks.get(stack).map(|stack| stack.0.truncate(0))
}

/// Replaces the contents of a stack with those of another.
#[builtin]
fn ds_stack_copy(all: &mut Structures, heap: &mut Heap, destination: StackId, source: StackId) -> Result<()> {
    *all.stacks.get_mut(destination)? = DsStack::new(heap, &all.stacks.get(source)?.0.to_vec())?;
    Ok(())
}

/// The number of values on a stack.
#[builtin]
fn ds_stack_size(all: &Structures, stack: StackId) -> Result<usize> {
    Ok(all.stacks.get(stack)?.0.len())
}

/// Whether a stack has no values.
#[builtin]
fn ds_stack_empty(all: &Structures, stack: StackId) -> Result<bool> {
    Ok(all.stacks.get(stack)?.0.is_empty())
}

/// Puts values on top of a stack.
#[builtin]
fn ds_stack_push(all: &Structures, heap: &mut Heap, stack: StackId, values: &[Value]) -> Result<()> {
    all.stacks.get(stack)?.0.extend(heap, values)
}

/// Takes the top value off a stack, or gives `undefined`.
#[builtin]
fn ds_stack_pop(all: &Structures, stack: StackId) -> Result<Option<Value>> {
    Ok(all.stacks.get(stack)?.0.pop())
}

/// The top value of a stack, or `undefined`.
#[builtin]
fn ds_stack_top(all: &Structures, stack: StackId) -> Result<Option<Value>> {
    Ok(all.stacks.get(stack)?.0.iter().next_back())
}
