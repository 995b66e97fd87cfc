//! Priority queues. Of values with the same priority, the one that was added first comes out first.

mod index;

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use gimlet_vm::{Array, Context, HandleKind, Heap, Result, Root, Unpacked, Value, builtin};
use rustc_hash::FxBuildHasher;

use self::index::{End, Index, SortKey};
use super::Structures;
use super::order::{Ordered, Rank, same};
use crate::table::{Id, Resource, free};

gimlet_vm::topic!("DS priority queues");

pub(super) type PriorityId = Id<DsPriority>;

pub(super) struct DsPriority {
    /// A value and its priority for each slot.
    pairs: Root<Array>,
    free_slots: Vec<usize>,
    by_priority: Index,
    /// Made when a script first looks for a value, which most never do.
    by_value: Option<BTreeSet<(Ordered, SortKey)>>,
    arrivals: u64,
}

/// What one value takes, in the heap and in the indices.
const ITEM_SIZE: usize = 128;

impl Resource for DsPriority {
    const KIND: HandleKind = HandleKind::Priority;
}

impl DsPriority {
    /// Makes a queue of values and their priorities.
    pub(super) fn new(heap: &mut Heap, items: impl IntoIterator<Item = (Value, Value)>) -> Result<Self> {
        let pairs = heap.array(&[])?;
        let pairs = heap.root(pairs);
        let mut queue =
            Self { pairs, free_slots: Vec::new(), by_priority: Index::default(), by_value: None, arrivals: 0 };
        items.into_iter().try_for_each(|(value, priority)| queue.add(heap, value, priority))?;
        Ok(queue)
    }

    /// The values and their priorities, in the order they were added.
    pub(super) fn items(&self) -> Vec<(Value, Value)> {
        let mut slots: Vec<_> = self.by_priority.entries().map(|((_, arrival), slot)| (arrival, slot)).collect();
        slots.sort_unstable();
        slots.into_iter().map(|(_, slot)| (self.value(slot), self.priority(slot))).collect()
    }

    pub(super) fn footprint(&self) -> usize {
        self.by_priority.len() * ITEM_SIZE
    }

    fn value(&self, slot: usize) -> Value {
        self.pairs.get().get(slot).unwrap_or_default()
    }

    fn priority(&self, slot: usize) -> Value {
        self.value(slot + 1)
    }

    fn add(&mut self, heap: &mut Heap, value: Value, priority: Value) -> Result<()> {
        heap.check_size(self.footprint())?;
        let slot = self.free_slots.pop().unwrap_or(self.pairs.len());
        self.pairs.set(heap, slot, value)?;
        self.pairs.set(heap, slot + 1, priority)?;
        let place = (Rank::of(priority), self.arrivals);
        self.arrivals += 1;
        self.by_priority.insert(place, slot);
        if let Some(by_value) = &mut self.by_value {
            by_value.insert((Ordered::new(fingerprint(value)), place));
        }
        Ok(())
    }

    fn remove(&mut self, heap: &mut Heap, place: SortKey) -> Option<Value> {
        let slot = self.by_priority.remove(place)?;
        let value = self.value(slot);
        if let Some(by_value) = &mut self.by_value {
            by_value.remove(&(Ordered::new(fingerprint(value)), place));
        }
        self.pairs.replace(heap, slot, Value::UNDEFINED);
        self.pairs.replace(heap, slot + 1, Value::UNDEFINED);
        self.free_slots.push(slot);
        Some(value)
    }

    fn peek(&mut self, end: End) -> Option<Value> {
        self.by_priority.first(end).map(|(_, slot)| self.value(slot))
    }

    #[inline]
    fn take(&mut self, heap: &mut Heap, end: End) -> Value {
        self.by_priority.first(end).and_then(|(place, _)| self.remove(heap, place)).unwrap_or(Value::ZERO)
    }

    fn find(&mut self, value: Value, precision: f64) -> Option<(SortKey, usize)> {
        if self.by_value.is_none() {
            let index = |(place, slot)| (Ordered::new(fingerprint(self.value(slot))), place);
            self.by_value = Some(self.by_priority.entries().map(index).collect());
        }
        let near = |offset: f64| Ordered::new(fingerprint(value) + offset);
        let first_place = (Rank::of(f64::NEG_INFINITY.into()), 0);
        let (pairs, tree) = (self.pairs.get(), self.by_priority.tree());
        (self.by_value.as_ref()?.range((near(-precision), first_place)..))
            .take_while(|&&(found, _)| found <= near(precision))
            .filter_map(|&(_, place)| Some((place, *tree.get(&place)?)))
            .find(|&(_, slot)| same(pairs.get(slot).unwrap_or_default(), value, precision))
    }
}

/// A number that is alike for values that are the same, and seldom for others.
fn fingerprint(value: Value) -> f64 {
    let hash = match value.unpack() {
        Unpacked::String(text) => FxBuildHasher.hash_one(text.as_str()),
        Unpacked::Array(array) => FxBuildHasher.hash_one(array),
        Unpacked::Struct(holder) => match holder.instance_id() {
            Some(id) => return fingerprint(id),
            None => FxBuildHasher.hash_one(holder),
        },
        _ => return value.as_number().unwrap_or_default(),
    };
    hash as f64
}

/// Creates an empty priority queue.
#[builtin]
fn ds_priority_create(all: &mut Structures, heap: &mut Heap) -> Result<PriorityId> {
    Ok(all.priorities.add(DsPriority::new(heap, [])?))
}

/// Destroys a priority queue.
#[builtin]
fn ds_priority_destroy(vm: &mut Context, queue: PriorityId) {
    free(vm, |all: &mut Structures| all.priorities.remove(queue));
}

/// Empties a priority queue.
#[builtin]
fn ds_priority_clear(all: &mut Structures, heap: &mut Heap, queue: PriorityId) -> Result<()> {
    *all.priorities.get_mut(queue)? = DsPriority::new(heap, [])?;
    Ok(())
}

/// Replaces the contents of a priority queue with those of another.
#[builtin]
fn ds_priority_copy(all: &mut Structures, heap: &mut Heap, destination: PriorityId, source: PriorityId) -> Result<()> {
    *all.priorities.get_mut(destination)? = DsPriority::new(heap, all.priorities.get(source)?.items())?;
    Ok(())
}

/// The number of values in a priority queue.
#[builtin]
fn ds_priority_size(all: &Structures, queue: PriorityId) -> Result<usize> {
    Ok(all.priorities.get(queue)?.by_priority.len())
}

/// Whether a priority queue has no values.
#[builtin]
fn ds_priority_empty(all: &Structures, queue: PriorityId) -> Result<bool> {
    Ok(all.priorities.get(queue)?.by_priority.len() == 0)
}

/// Adds a value with a priority.
#[builtin]
fn ds_priority_add(
    all: &mut Structures,
    heap: &mut Heap,
    queue: PriorityId,
    value: Value,
    priority: Value,
) -> Result<()> {
    all.priorities.get_mut(queue)?.add(heap, value, priority)
}

/// Gives a value another priority, if it is in the queue.
#[builtin]
fn ds_priority_change_priority(
    all: &mut Structures,
    heap: &mut Heap,
    queue: PriorityId,
    value: Value,
    priority: Value,
) -> Result<()> {
    let queue = all.priorities.get_mut(queue)?;
    let removed = queue.find(value, all.precision).and_then(|(place, _)| queue.remove(heap, place));
    removed.map_or(Ok(()), |value| queue.add(heap, value, priority))
}

/// The priority of a value, or `undefined`.
#[builtin]
fn ds_priority_find_priority(all: &mut Structures, queue: PriorityId, value: Value) -> Result<Option<Value>> {
    let queue = all.priorities.get_mut(queue)?;
    Ok(queue.find(value, all.precision).map(|(_, slot)| queue.priority(slot)))
}

/// Removes a value, if it is in the queue.
#[builtin]
fn ds_priority_delete_value(all: &mut Structures, heap: &mut Heap, queue: PriorityId, value: Value) -> Result<()> {
    let queue = all.priorities.get_mut(queue)?;
    if let Some((place, _)) = queue.find(value, all.precision) {
        queue.remove(heap, place);
    }
    Ok(())
}

/// The value with the lowest priority, or `undefined`.
#[builtin]
fn ds_priority_find_min(all: &mut Structures, queue: PriorityId) -> Result<Option<Value>> {
    all.priorities.get_mut(queue).map(|queue| queue.peek(End::Lowest))
}

/// The value with the highest priority, or `undefined`.
#[builtin]
fn ds_priority_find_max(all: &mut Structures, queue: PriorityId) -> Result<Option<Value>> {
    all.priorities.get_mut(queue).map(|queue| queue.peek(End::Highest))
}

/// Takes out the value with the lowest priority, or gives 0.
#[builtin]
fn ds_priority_delete_min(all: &mut Structures, heap: &mut Heap, queue: PriorityId) -> Result<Value> {
    Ok(all.priorities.get_mut(queue)?.take(heap, End::Lowest))
}

/// Takes out the value with the highest priority, or gives 0.
#[builtin]
fn ds_priority_delete_max(all: &mut Structures, heap: &mut Heap, queue: PriorityId) -> Result<Value> {
    Ok(all.priorities.get_mut(queue)?.take(heap, End::Highest))
}
