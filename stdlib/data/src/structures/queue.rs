//! Queues.

use gimlet_vm::{Array, Context, HandleKind, Heap, Result, Root, Value, builtin};

use super::Structures;
use crate::table::{Id, Resource, free};

gimlet_vm::topic!("DS queues");

pub(super) type QueueId = Id<DsQueue>;

pub(super) struct DsQueue {
    array: Root<Array>,
    /// How many of the array's first elements have left the queue. They go once they are half of it.
    head: usize,
}

impl Resource for DsQueue {
    const KIND: HandleKind = HandleKind::Queue;
}

impl DsQueue {
    pub(super) fn new(heap: &mut Heap, values: &[Value]) -> Result<Self> {
        heap.array(values).map(|array| Self { array: heap.root(array), head: 0 })
    }

    pub(super) fn to_vec(&self) -> Vec<Value> {
        self.array.iter().skip(self.head).collect()
    }

    fn dequeue(&mut self, heap: &mut Heap) -> Option<Value> {
        let value = self.array.get().get(self.head)?;
        self.array.replace(heap, self.head, Value::UNDEFINED);
        self.head += 1;
        if self.head * 2 >= self.array.len() {
            self.array.remove(heap, 0, std::mem::take(&mut self.head));
        }
        Some(value)
    }
}

/// Creates an empty queue.
#[builtin]
fn ds_queue_create(all: &mut Structures, heap: &mut Heap) -> Result<QueueId> {
    Ok(all.queues.add(DsQueue::new(heap, &[])?))
}

/// Destroys a queue.
#[builtin]
fn ds_queue_destroy(vm: &mut Context, queue: QueueId) {
    free(vm, |all: &mut Structures| all.queues.remove(queue));
}

/// Empties a queue.
#[builtin]
fn ds_queue_clear(all: &mut Structures, queue: QueueId) -> Result<()> {
    let queue = all.queues.get_mut(queue)?;
    queue.array.truncate(0);
    queue.head = 0;
    Ok(())
}

/// Replaces the contents of a queue with those of another.
#[builtin]
fn ds_queue_copy(all: &mut Structures, heap: &mut Heap, destination: QueueId, source: QueueId) -> Result<()> {
    *all.queues.get_mut(destination)? = DsQueue::new(heap, &all.queues.get(source)?.to_vec())?;
    Ok(())
}

/// The number of values in a queue.
#[builtin]
fn ds_queue_size(all: &Structures, queue: QueueId) -> Result<usize> {
    all.queues.get(queue).map(|queue| queue.array.len() - queue.head)
}

/// Whether a queue has no values.
#[builtin]
fn ds_queue_empty(all: &Structures, queue: QueueId) -> Result<bool> {
    Ok(all.queues.get(queue)?.array.is_empty())
}

/// Adds values to the tail of a queue.
#[builtin]
fn ds_queue_enqueue(all: &Structures, heap: &mut Heap, queue: QueueId, values: &[Value]) -> Result<()> {
    all.queues.get(queue)?.array.extend(heap, values)
}

/// Takes the value from the head of a queue, or gives `undefined`.
#[builtin]
fn ds_queue_dequeue(all: &mut Structures, heap: &mut Heap, queue: QueueId) -> Result<Option<Value>> {
    Ok(all.queues.get_mut(queue)?.dequeue(heap))
}

/// The value that has been in a queue longest, or `undefined`.
#[builtin]
fn ds_queue_head(all: &Structures, queue: QueueId) -> Result<Option<Value>> {
    all.queues.get(queue).map(|queue| queue.array.get().get(queue.head))
}

/// The value that joined a queue last, or `undefined`.
#[builtin]
fn ds_queue_tail(all: &Structures, queue: QueueId) -> Result<Option<Value>> {
    Ok(all.queues.get(queue)?.array.iter().next_back())
}
