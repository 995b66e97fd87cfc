//! The slots of a priority queue, in the order of their priorities.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::structures::order::{Ordered, Rank};

/// A priority, and how many values had been added before.
pub(super) type SortKey = (Rank, u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Lowest,
    Highest,
}

/// Most queues have numbers for priorities and are only taken from at one end, for which a binary heap is quickest. Any
/// other use moves the slots to a tree for good.
#[derive(Default)]
pub(super) struct Index {
    heap: BinaryHeap<Reverse<Packed>>,
    /// The end that has been asked for. Until one has, the heap is ordered for the lowest.
    end: Option<End>,
    tree: Option<BTreeMap<SortKey, usize>>,
}

/// From the high bits down: the priority, inverted for the highest end, then the arrival and the slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Packed(u128);

impl Packed {
    fn new((rank, arrival): SortKey, slot: usize, end: Option<End>) -> Option<Self> {
        let Rank::Number(Ordered(priority)) = rank else { return None };
        let (arrival, slot) = (u32::try_from(arrival).ok()?, u32::try_from(slot).ok()?);
        Some(Self(u128::from(priority) << 64 | u128::from(arrival) << 32 | u128::from(slot)).facing(end))
    }

    fn unpack(self, end: Option<End>) -> (SortKey, usize) {
        let bits = self.facing(end).0;
        ((Rank::Number(Ordered((bits >> 64) as u64)), u64::from((bits >> 32) as u32)), bits as u32 as usize)
    }

    fn facing(self, end: Option<End>) -> Self {
        if end == Some(End::Highest) { Self(self.0 ^ u128::MAX << 64) } else { self }
    }
}

impl Index {
    pub(super) fn len(&self) -> usize {
        self.tree.as_ref().map_or(self.heap.len(), BTreeMap::len)
    }

    /// In no particular order.
    pub(super) fn entries(&self) -> impl Iterator<Item = (SortKey, usize)> {
        let in_tree = self.tree.iter().flatten().map(|(&place, &slot)| (place, slot));
        self.heap.iter().map(|Reverse(packed)| packed.unpack(self.end)).chain(in_tree)
    }

    #[inline]
    pub(super) fn insert(&mut self, place: SortKey, slot: usize) {
        match Packed::new(place, slot, self.end).filter(|_| self.tree.is_none()) {
            Some(packed) => self.heap.push(Reverse(packed)),
            None => _ = self.tree().insert(place, slot),
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, place: SortKey) -> Option<usize> {
        match self.top().filter(|&(top, _)| top == place) {
            Some((_, slot)) => self.heap.pop().map(|_| slot),
            None => self.tree().remove(&place),
        }
    }

    /// The earliest of the values at one end.
    #[inline]
    pub(super) fn first(&mut self, end: End) -> Option<(SortKey, usize)> {
        if self.end.is_none() {
            self.end = Some(end);
            self.heap = self.heap.drain().map(|Reverse(packed)| Reverse(packed.facing(Some(end)))).collect();
        }
        if self.end == Some(end) && self.tree.is_none() {
            return self.top();
        }
        let tree = self.tree();
        let (&(rank, _), _) = if end == End::Lowest { tree.first_key_value() } else { tree.last_key_value() }?;
        tree.range((rank, 0)..).next().map(|(&place, &slot)| (place, slot))
    }

    pub(super) fn tree(&mut self) -> &mut BTreeMap<SortKey, usize> {
        self.tree.get_or_insert_with(|| {
            std::mem::take(&mut self.heap).into_iter().map(|Reverse(packed)| packed.unpack(self.end)).collect()
        })
    }

    #[inline]
    fn top(&self) -> Option<(SortKey, usize)> {
        self.heap.peek().map(|Reverse(packed)| packed.unpack(self.end))
    }
}
