//! A hash table of values that keeps its entries in order.
//!
//! It is probed linearly, and each bucket holds its entry's hash, so a look-up reads one line of buckets and one entry.
//! A table of a few entries has no buckets, and takes no memory outside itself.

use smallvec::SmallVec;

use super::string::hash_text;
use crate::interpreter::truncate;
use crate::{Unpacked, Value};

/// Whole numbers that differ in no more than these low bits are spread evenly, and others at random.
const RUN_BITS: u32 = 12;
const FEW: usize = 4;

#[derive(Default)]
pub(super) struct Table {
    pub(super) entries: SmallVec<[(Value, Value); FEW]>,
    /// None until there have been more than a [`FEW`] entries. Then a power of two of them, of which at most half are in use.
    buckets: Box<[Bucket]>,
}

#[derive(Clone, Copy, Default)]
struct Bucket {
    hash: u32,
    /// One more than the entry's index, or zero.
    entry: u32,
}

impl Table {
    #[inline(always)]
    pub(super) fn index_of(&self, key: Value) -> Option<usize> {
        if self.buckets.is_empty() { self.scan(key) } else { self.find(hash(key), |found| is_same_key(found, key)) }
    }

    pub(super) fn index_of_text(&self, text: &str) -> Option<usize> {
        let is_key = |found: Value| found.as_str() == Some(text);
        if self.buckets.is_empty() {
            return self.entries.iter().position(|&(found, _)| is_key(found));
        }
        self.find(spread(hash_text(text).into()), is_key)
    }

    /// Gives the value that the key had.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: Value, value: Value) -> Option<Value> {
        if let Some(index) = self.index_of(key) {
            return Some(std::mem::replace(&mut self.entries[index].1, value));
        }
        if self.entries.len() >= FEW.max(self.buckets.len() / 2) {
            self.grow();
        }
        self.entries.push((key, value));
        if !self.buckets.is_empty() {
            self.place(Bucket { hash: hash(key), entry: self.entries.len() as u32 });
        }
        None
    }

    /// Moves the last entry into the place of the one that is removed.
    pub(super) fn swap_remove(&mut self, index: usize) -> Value {
        if !self.buckets.is_empty() {
            self.vacate(self.bucket_of(index));
            let last = self.entries.len() - 1;
            if index != last {
                let moved = self.bucket_of(last);
                self.buckets[moved].entry = index as u32 + 1;
            }
        }
        self.entries.swap_remove(index).1
    }

    /// A small table is mostly a record whose keys are constants, so the very same key is looked for first.
    #[inline(always)]
    fn scan(&self, key: Value) -> Option<usize> {
        let keys = || self.entries.iter().map(|&(found, _)| found);
        keys().position(|found| found.is(key)).or_else(|| keys().position(|found| are_alike(found, key)))
    }

    #[inline(always)]
    fn find(&self, hash: u32, is_key: impl Fn(Value) -> bool) -> Option<usize> {
        let (mut at, entries) = (self.home(hash), self.entries.as_slice());
        loop {
            let bucket = self.buckets.get(at)?;
            let index = bucket.entry.checked_sub(1)? as usize;
            if bucket.hash == hash && is_key(entries[index].0) {
                return Some(index);
            }
            at = self.after(at);
        }
    }

    fn bucket_of(&self, index: usize) -> usize {
        let mut at = self.home(hash(self.entries[index].0));
        while self.buckets[at].entry as usize != index + 1 {
            at = self.after(at);
        }
        at
    }

    #[inline]
    fn place(&mut self, bucket: Bucket) {
        let mut at = self.home(bucket.hash);
        while self.buckets[at].entry != 0 {
            at = self.after(at);
        }
        self.buckets[at] = bucket;
    }

    /// Empties a bucket, and moves back any later one that a search would then not reach.
    fn vacate(&mut self, mut hole: usize) {
        let (mut at, mask) = (self.after(hole), self.buckets.len() - 1);
        while self.buckets[at].entry != 0 {
            let displacement = at.wrapping_sub(self.home(self.buckets[at].hash)) & mask;
            if displacement >= at.wrapping_sub(hole) & mask {
                self.buckets[hole] = self.buckets[at];
                hole = at;
            }
            at = self.after(at);
        }
        self.buckets[hole] = Bucket::default();
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Bucket::default(); (self.buckets.len() * 2).max(4 * FEW)].into();
        let old = std::mem::replace(&mut self.buckets, larger);
        if old.is_empty() {
            for index in 0..self.entries.len() {
                self.place(Bucket { hash: hash(self.entries[index].0), entry: index as u32 + 1 });
            }
        }
        old.into_iter().filter(|bucket| bucket.entry != 0).for_each(|bucket| self.place(bucket));
    }

    /// The first bucket to look in. It goes by the high bits of the hash, which are the best mixed.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        (bucket + 1) & (self.buckets.len() - 1)
    }
}

#[inline(always)]
fn hash(key: Value) -> u32 {
    spread(match key.as_string() {
        Some(string) => string.hash_code().into(),
        None => match key.as_number() {
            // Keys such as `x << 16 | y` are runs of numbers, each of which is moved to a place of its own.
            Some(number) if f64::from(truncate(number) as i32) == number => {
                let whole = u64::from(truncate(number) as u32);
                whole.wrapping_add(scramble(whole >> RUN_BITS))
            }
            // The bits of a NaN depend on how it was worked out, and `Value::real` makes them all the same.
            number => scramble(number.map_or(key, Value::real).bits()),
        },
    })
}

/// Fibonacci hashing, which gives the numbers in a run buckets that are evenly apart.
#[inline(always)]
fn spread(bits: u64) -> u32 {
    (bits.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// Breaks up regular patterns, some of which Fibonacci hashing would bunch together.
#[inline(always)]
fn scramble(bits: u64) -> u64 {
    let product = u128::from(bits) * 0xF135_7AEA_2E62_A9C5;
    (product >> 64) as u64 ^ product as u64
}

#[inline(always)]
fn is_same_key(left: Value, right: Value) -> bool {
    left.is(right) || are_alike(left, right)
}

#[inline(never)]
fn are_alike(left: Value, right: Value) -> bool {
    if let Some(text) = left.as_string() {
        return right.as_string() == Some(text);
    }
    match (left.unpack(), right.unpack()) {
        (Unpacked::Int64(a), Unpacked::Int64(b)) => a == b,
        (Unpacked::Handle(_), Unpacked::Handle(_)) => false,
        _ => left.as_number().zip(right.as_number()).is_some_and(|(a, b)| a == b || (a.is_nan() && b.is_nan())),
    }
}
