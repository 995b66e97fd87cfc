//! A table from values to values that keeps its entries in order.

mod buckets;
mod keys;

use smallvec::SmallVec;

use self::buckets::Buckets;
use self::keys::{are_alike, as_index, hash, is_same_key, spread};
use super::string::hash_text;
use crate::Value;

const FEW: usize = 4;
/// Keys index an array if they are at least one in this many of the numbers up to the largest.
const SPARSEST: usize = 8;

#[derive(Default)]
pub(super) struct Table {
    pub(super) entries: SmallVec<[(Value, Value); FEW]>,
    index: Index,
}

/// How a key's entry is found. It is chosen afresh when a new key does not fit.
#[derive(Default)]
enum Index {
    /// A [`FEW`] entries are scanned, and take no memory outside the table.
    #[default]
    None,
    Hashed(Buckets),
    /// By key, one more than the entry's position, or zero.
    Dense(Box<[u32]>),
}

impl Table {
    #[inline(always)]
    pub(super) fn index_of(&self, key: Value) -> Option<usize> {
        match &self.index {
            Index::None => self.scan(key),
            Index::Hashed(buckets) => self.find(buckets, key),
            Index::Dense(positions) => Some(positions.get(as_index(key)?)?.checked_sub(1)? as usize),
        }
    }

    pub(super) fn index_of_text(&self, text: &str) -> Option<usize> {
        let is_wanted = |position: usize| self.entries[position].0.as_str() == Some(text);
        match &self.index {
            Index::None => (0..self.entries.len()).position(is_wanted),
            Index::Hashed(buckets) => buckets.find(spread(hash_text(text).into()), is_wanted),
            Index::Dense(_) => None,
        }
    }

    /// Gives the value that the key had.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: Value, value: Value) -> Option<Value> {
        let old = self.replace(key, value);
        if old.is_none() {
            self.append(key, value);
        }
        old
    }

    /// The same, but it adds no key.
    #[inline(always)]
    pub(super) fn replace(&mut self, key: Value, value: Value) -> Option<Value> {
        self.index_of(key).map(|position| std::mem::replace(&mut self.entries[position].1, value))
    }

    /// Moves the last entry into the place of the one that is removed.
    pub(super) fn swap_remove(&mut self, position: usize) -> Value {
        let last = self.entries.len() - 1;
        let [removed, moved] = [position, last].map(|at| self.entries[at].0);
        match &mut self.index {
            Index::None => {}
            Index::Hashed(buckets) => {
                buckets.remove(hash(removed), position);
                if position != last {
                    buckets.note_move(hash(moved), last, position);
                    note_position(moved, position);
                }
            }
            Index::Dense(positions) => {
                for (key, entry) in [(moved, position as u32 + 1), (removed, 0)] {
                    positions[as_index(key).expect("a dense table has no other keys")] = entry;
                }
            }
        }
        self.entries.swap_remove(position).1
    }

    /// A small table is mostly a record whose keys are constants, so the very same key is looked for first.
    #[inline(always)]
    fn scan(&self, key: Value) -> Option<usize> {
        let keys = || self.entries.iter().map(|&(found, _)| found);
        keys().position(|found| found.is(key)).or_else(|| keys().position(|found| are_alike(found, key)))
    }

    /// A string is tried first where it was last found, which spares the wait for its bucket.
    #[inline(always)]
    fn find(&self, buckets: &Buckets, key: Value) -> Option<usize> {
        let entries = self.entries.as_slice();
        let is_there = |&position: &usize| entries.get(position).is_some_and(|&(found, _)| found.is(key));
        if let Some(position) = key.as_string().and_then(|key| key.last_position()).filter(is_there) {
            return Some(position);
        }
        let position = buckets.find(hash(key), |position| is_same_key(entries[position].0, key))?;
        if is_there(&position) {
            note_position(key, position);
        }
        Some(position)
    }

    #[inline(never)]
    fn append(&mut self, key: Value, value: Value) {
        let position = self.entries.len();
        self.entries.push((key, value));
        if !self.index.add(key, position) {
            self.reindex();
        }
    }

    /// Makes an index that takes in the last entry too.
    #[cold]
    fn reindex(&mut self) {
        let (keys, count) = (self.entries.iter().map(|&(key, _)| key), self.entries.len());
        let largest = keys.clone().try_fold(0, |largest, key| Some(dense_index(key)?.max(largest)));
        let (mut index, filed) = match (largest, &self.index) {
            (Some(largest), _) if largest < SPARSEST * count => {
                (Index::Dense(vec![0; (largest + 1).next_power_of_two()].into()), 0)
            }
            (_, Index::Hashed(buckets)) => (Index::Hashed(buckets.enlarged(count)), count - 1),
            _ => (Index::Hashed(Buckets::new(count)), 0),
        };
        keys.enumerate().skip(filed).for_each(|(position, key)| _ = index.add(key, position));
        self.index = index;
    }
}

impl Index {
    /// Gives false, having added nothing, if the key does not fit.
    #[inline(always)]
    fn add(&mut self, key: Value, position: usize) -> bool {
        match self {
            Self::None => position < FEW,
            Self::Hashed(buckets) if position >= buckets.capacity() => false,
            Self::Hashed(buckets) => {
                buckets.add(hash(key), position);
                note_position(key, position);
                true
            }
            Self::Dense(positions) => {
                let entry = dense_index(key).and_then(|index| positions.get_mut(index));
                entry.map(|entry| *entry = position as u32 + 1).is_some()
            }
        }
    }
}

/// Handles of two kinds are different keys even if their numbers are the same, so a dense table has none.
#[inline(always)]
fn dense_index(key: Value) -> Option<usize> {
    as_index(key).filter(|_| key.as_handle().is_none())
}

#[inline(always)]
fn note_position(key: Value, position: usize) {
    if let Some(string) = key.as_string() {
        string.note_position(position);
    }
}
