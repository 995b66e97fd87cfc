//! Hash tables of values: the body of a `ds_map`, and of a struct that is used as a dictionary.

use std::hash::BuildHasher;

use indexmap::IndexMap;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};
use rustc_hash::FxBuildHasher;

use super::cell::{Kind, cell_pointer};
use super::shape::Family;
use super::slots::Slots;
use super::string::hash_text;
use super::structure::IS_DICTIONARY;
use super::{Heap, Struct};
use crate::{Result, Unpacked, Value};

cell_pointer! {
    /// A table from any value to any value, for built-ins to keep in a [`Root`](crate::Root). Scripts never see one.
    ///
    /// Strings are the same key if their text is, and numbers of any type if their value is. Entries are in insertion
    /// order, except that removing one moves the last into its place.
    #[derive(Debug, PartialEq, Eq)]
    pub struct Map(Slots);
}

/// The table is only reached through hashes that [`hash`] gives, so it has no hasher of its own.
type Table = IndexMap<Value, Value, ()>;

/// An entry, its hash and its place in the index, with room to grow.
const ENTRY_SIZE: usize = 48;

#[inline(always)]
fn hash(key: Value) -> u64 {
    spread(match key.as_string() {
        Some(string) => u64::from(string.hash_code()),
        // Adding zero makes -0 hash as 0.
        None => key.as_number().map_or(key.bits(), |number| (number + 0.0).to_bits()),
    })
}

#[inline(always)]
fn spread(bits: u64) -> u64 {
    FxBuildHasher.hash_one(bits ^ bits >> 32)
}

#[inline(always)]
fn is_key(wanted: Value) -> impl Fn(&Value) -> bool {
    move |&key| key.is(wanted) || are_alike(key, wanted)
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

impl Heap {
    pub fn new_map(&mut self) -> Map {
        let shape = self.shapes.empty(Family::Dictionary, None);
        let holder = Struct(self.allocate_slots(Kind::Struct, 0, 0, shape.0));
        let map = self.attach_table(holder);
        self.pin(map)
    }

    /// Replaces a struct's slots with an empty table.
    pub(super) fn attach_table(&mut self, holder: Struct) -> Map {
        let slots = holder.cell();
        slots.release();
        slots.start.set(Box::into_raw(Box::<Table>::default()).cast());
        slots.header.set(IS_DICTIONARY, true);
        self.collector.note_buffer(&slots.header);
        self.charge(size_of::<Table>());
        Map(holder.0)
    }
}

impl Map {
    #[inline]
    pub fn len(self) -> usize {
        self.table().map_or(0, Table::len)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(self, key: Value) -> Option<Value> {
        self.table()?.raw_entry_v1().from_hash(hash(key), is_key(key)).map(|(_, &value)| value)
    }

    pub(super) fn get_text(self, text: &str) -> Option<Value> {
        let hash = spread(hash_text(text).into());
        self.table()?.raw_entry_v1().from_hash(hash, |key| key.as_str() == Some(text)).map(|(_, &value)| value)
    }

    pub fn index_of(self, key: Value) -> Option<usize> {
        self.table()?.raw_entry_v1().index_from_hash(hash(key), is_key(key))
    }

    /// The key and the value at a position.
    pub fn entry(self, index: usize) -> Option<(Value, Value)> {
        self.table()?.get_index(index).map(|(&key, &value)| (key, value))
    }

    pub fn iter(self) -> impl Iterator<Item = (Value, Value)> {
        (0..self.len()).map_while(move |index| self.entry(index))
    }

    /// Sets a key, and gives the value that it had.
    #[inline]
    pub fn insert(self, heap: &mut Heap, key: Value, value: Value) -> Result<Option<Value>> {
        heap.collector.barrier(key);
        heap.collector.barrier(value);
        let hash = hash(key);
        match self.table_mut().map(|table| table.raw_entry_mut_v1().from_hash(hash, is_key(key))) {
            Some(RawEntryMut::Occupied(mut entry)) => return Ok(Some(entry.insert(value))),
            Some(RawEntryMut::Vacant(entry)) => _ = entry.insert_hashed_nocheck(hash, key, value),
            None => {}
        }
        heap.charge(ENTRY_SIZE);
        heap.check_size(self.buffer_size()).map(|()| None)
    }

    pub fn remove(self, heap: &mut Heap, key: Value) -> Option<Value> {
        let index = self.index_of(key)?;
        let (_, old) = self.table_mut()?.swap_remove_index(index)?;
        if let Some((key, value)) = self.entry(index) {
            // The entry may have moved behind the collector's back.
            heap.collector.barrier(key);
            heap.collector.barrier(value);
        }
        Some(old)
    }

    pub fn clear(self) {
        if let Some(table) = self.table_mut() {
            *table = Table::default();
        }
    }

    pub(super) fn buffer_size(self) -> usize {
        self.len() * ENTRY_SIZE
    }

    /// Frees the table, leaving a struct with no slots.
    pub(super) fn release(self) {
        if let Some(table) = self.table_mut() {
            // SAFETY: `attach_table` boxed it, and clearing the flag forgets the pointer.
            drop(unsafe { Box::from_raw(table) });
            self.cell().header.set(IS_DICTIONARY, false);
            self.cell().release();
        }
    }

    #[inline]
    fn table<'a>(self) -> Option<&'a Table> {
        self.table_mut().map(|table| &*table)
    }

    #[inline]
    fn table_mut<'a>(self) -> Option<&'a mut Table> {
        let slots = self.cell();
        // SAFETY: the flag says that `start` is a boxed table, and no reference to it outlives a method of this type.
        slots.header.has(IS_DICTIONARY).then(|| unsafe { &mut *slots.start.get().cast::<Table>() })
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Self {
        Struct(map.0).into()
    }
}
