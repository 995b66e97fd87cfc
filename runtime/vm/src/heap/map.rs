//! Hash tables of values: the body of a `ds_map`, and of a struct that is used as a dictionary.

use super::cell::{Kind, cell_pointer};
use super::pool::SIZES;
use super::shape::Family;
use super::slots::Slots;
use super::structure::IS_DICTIONARY;
use super::table::Table;
use super::{Heap, Struct};
use crate::{Result, Value};

cell_pointer! {
    /// A table from any value to any value, for built-ins to keep in a [`Root`](crate::Root). Scripts never see one.
    ///
    /// Strings are the same key if their text is, and numbers of any type if their value is. So are all NaNs. Entries
    /// are in insertion order, except that removing one moves the last into its place.
    #[derive(Debug, PartialEq, Eq)]
    pub struct Map(Slots);
}

/// An entry, its hash and its place in the index, with room to grow.
const ENTRY_SIZE: usize = 48;

impl Heap {
    pub fn new_map(&mut self) -> Map {
        let shape = self.shapes.empty(Family::Dictionary, None);
        let holder =
            Struct(self.allocate_slots(Kind::Struct, size_of::<Table>().div_ceil(size_of::<Value>()), 0, shape.0));
        let map = self.attach_table(holder);
        self.pin(map)
    }

    /// Replaces a struct's slots with an empty table.
    pub(super) fn attach_table(&mut self, holder: Struct) -> Map {
        let slots = holder.cell();
        slots.release();
        let table = match Map(holder.0).room_in_cell() {
            Some(room) => {
                // SAFETY: the slots have been released, so nothing else uses the rest of the cell.
                unsafe { room.write(Table::default()) };
                room
            }
            None => Box::into_raw(Box::default()),
        };
        slots.start.set(table.cast());
        slots.header.set(IS_DICTIONARY, true);
        self.collector.note_buffer(&slots.header);
        self.charge(size_of::<Table>());
        Map(holder.0)
    }
}

impl Map {
    #[inline]
    pub fn len(self) -> usize {
        self.table().map_or(0, |table| table.entries.len())
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(self, key: Value) -> Option<Value> {
        let table = self.table()?;
        table.index_of(key).map(|index| table.entries[index].1)
    }

    pub(super) fn get_text(self, text: &str) -> Option<Value> {
        let table = self.table()?;
        table.index_of_text(text).map(|index| table.entries[index].1)
    }

    pub fn index_of(self, key: Value) -> Option<usize> {
        self.table()?.index_of(key)
    }

    /// The key and the value at a position.
    #[inline]
    pub fn entry(self, index: usize) -> Option<(Value, Value)> {
        self.table()?.entries.get(index).copied()
    }

    pub fn iter(self) -> impl Iterator<Item = (Value, Value)> {
        (0..self.len()).map_while(move |index| self.entry(index))
    }

    /// Sets a key, and gives the value that it had.
    #[inline]
    pub fn insert(self, heap: &mut Heap, key: Value, value: Value) -> Result<Option<Value>> {
        heap.collector.barrier(key);
        heap.collector.barrier(value);
        if let Some(old) = self.table_mut().and_then(|table| table.insert(key, value)) {
            return Ok(Some(old));
        }
        heap.charge(ENTRY_SIZE);
        heap.check_size(self.buffer_size()).map(|()| None)
    }

    /// Sets a key only if the map has it, and says whether it did.
    #[cfg(feature = "jit")]
    #[inline(always)]
    pub(super) fn replace(self, heap: &mut Heap, key: Value, value: Value) -> bool {
        heap.collector.barrier(value);
        self.table_mut().and_then(|table| table.replace(key, value)).is_some()
    }

    pub fn remove(self, heap: &mut Heap, key: Value) -> Option<Value> {
        let index = self.index_of(key)?;
        let old = self.table_mut()?.swap_remove(index);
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
            // SAFETY: `attach_table` boxed it unless the cell had room, and clearing the flag forgets the pointer.
            unsafe {
                match self.room_in_cell() {
                    Some(_) => std::ptr::drop_in_place(table),
                    None => drop(Box::from_raw(table)),
                }
            }
            self.cell().header.set(IS_DICTIONARY, false);
            self.cell().release();
        }
    }

    /// Where in the cell a table would fit. A look-up there waits for memory once less.
    fn room_in_cell(self) -> Option<*mut Table> {
        const _: () = assert!(align_of::<Table>() <= align_of::<Slots>());
        let fits = size_of::<Slots>() + size_of::<Table>() <= SIZES[usize::from(self.cell().header.class)];
        fits.then(|| self.0.as_ptr().wrapping_add(1).cast())
    }

    #[inline]
    fn table<'a>(self) -> Option<&'a Table> {
        self.table_mut().map(|table| &*table)
    }

    #[inline]
    fn table_mut<'a>(self) -> Option<&'a mut Table> {
        let slots = self.cell();
        // SAFETY: the flag says that `start` points at a table, and no reference to it outlives a method of this type.
        slots.header.has(IS_DICTIONARY).then(|| unsafe { &mut *slots.start.get().cast::<Table>() })
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Self {
        Struct(map.0).into()
    }
}
