//! A hash table of values that keeps its entries in order.
//!
//! It is probed linearly, and each bucket holds its entry's hash, so a look-up reads one line of buckets and one entry.

use super::string::hash_text;
use crate::{Unpacked, Value};

/// Whole numbers that differ in no more than these low bits are spread evenly, and others at random.
const RUN_BITS: u32 = 12;
const FEW: usize = 4;

#[derive(Default)]
pub(super) struct Table {
    pub(super) entries: Vec<(Value, Value)>,
    /// None, or a power of two of them, of which at most half are in use.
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
        // A small table is mostly a record whose keys are constants, which need no hash to be recognised.
        let few = if self.entries.len() <= FEW { &self.entries[..] } else { &[] };
        if let Some(index) = few.iter().position(|(found, _)| found.is(key)) {
            return Some(index);
        }
        self.find(hash(key), |found| is_same_key(found, key))
    }

    pub(super) fn index_of_text(&self, text: &str) -> Option<usize> {
        self.find(spread(hash_text(text).into()), |found| found.as_str() == Some(text))
    }

    /// Gives the value that the key had.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: Value, value: Value) -> Option<Value> {
        let hash = hash(key);
        if let Some(index) = self.find(hash, |found| is_same_key(found, key)) {
            return Some(std::mem::replace(&mut self.entries[index].1, value));
        }
        if self.entries.len() * 2 >= self.buckets.len() {
            self.grow();
        }
        self.entries.push((key, value));
        self.place(Bucket { hash, entry: self.entries.len() as u32 });
        None
    }

    /// Moves the last entry into the place of the one that is removed.
    pub(super) fn swap_remove(&mut self, index: usize) -> Value {
        self.vacate(self.bucket_of(index));
        let last = self.entries.len() - 1;
        if index != last {
            let moved = self.bucket_of(last);
            self.buckets[moved].entry = index as u32 + 1;
        }
        self.entries.swap_remove(index).1
    }

    #[inline(always)]
    fn find(&self, hash: u32, is_key: impl Fn(Value) -> bool) -> Option<usize> {
        let mut at = self.home(hash);
        loop {
            let bucket = self.buckets.get(at)?;
            let index = bucket.entry.checked_sub(1)? as usize;
            if bucket.hash == hash && is_key(self.entries[index].0) {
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
        let larger = vec![Bucket::default(); (self.buckets.len() * 2).max(8)].into();
        let old = std::mem::replace(&mut self.buckets, larger);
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
            Some(number) if f64::from(number as i32) == number => {
                let whole = u64::from(number as i32 as u32);
                whole.wrapping_add(scramble(whole >> RUN_BITS))
            }
            number => scramble(number.map_or(key.bits(), f64::to_bits)),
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
    match (left.unpack(), right.unpack()) {
        (Unpacked::String(a), Unpacked::String(b)) => a == b,
        (Unpacked::Int64(a), Unpacked::Int64(b)) => a == b,
        (Unpacked::Handle(_), Unpacked::Handle(_)) => false,
        _ => left.as_number().is_some_and(|number| Some(number) == right.as_number()),
    }
}
