//! Data structures: lists, maps, grids, stacks, queues and priority queues.
//!
//! Their values are in the VM's heap, so they count towards its limit and the collector sees them.

mod contents;
mod dump;
mod entry;
mod grid;
mod grid_areas;
mod list;
mod map;
mod order;
mod priority;
mod queue;
mod stack;
mod strings;

use gimlet_vm::{HandleKind, Heap, Result, Value, builtin, constants};

pub use contents::EntryKey;
pub(crate) use entry::Entry;
pub use grid::DsGrid;
pub use list::DsList;
pub use map::DsMap;
use priority::DsPriority;
use queue::DsQueue;
use stack::DsStack;

use crate::table::{Id, Table};

gimlet_vm::topic!("Data structures");

pub type ListId = Id<DsList>;
pub type MapId = Id<DsMap>;
pub type GridId = Id<DsGrid>;

/// Every data structure that exists.
pub struct Structures {
    pub lists: Table<DsList>,
    pub maps: Table<DsMap>,
    pub grids: Table<DsGrid>,
    stacks: Table<DsStack>,
    queues: Table<DsQueue>,
    priorities: Table<DsPriority>,
    /// A search takes numbers this close to be the same.
    precision: f64,
}

impl Default for Structures {
    fn default() -> Self {
        Self {
            lists: Table::default(),
            maps: Table::default(),
            grids: Table::default(),
            stacks: Table::default(),
            queues: Table::default(),
            priorities: Table::default(),
            precision: 0.000_000_1,
        }
    }
}

impl Structures {
    /// The bytes that are not in the heap.
    pub(crate) fn footprint(&self) -> usize {
        let indices: usize = self.priorities.items().map(DsPriority::footprint).sum();
        let common = self.lists.footprint() + self.maps.footprint() + self.grids.footprint();
        common + self.stacks.footprint() + self.queues.footprint() + self.priorities.footprint() + indices
    }

    pub fn create_list(&mut self, heap: &mut Heap, values: &[Value]) -> Result<ListId> {
        let list = DsList::new(heap, values)?;
        Ok(self.lists.add_container(heap, list))
    }

    /// Makes a map with text keys, such as `async_load`.
    pub fn create_map(&mut self, heap: &mut Heap, pairs: &[(&str, Value)]) -> Result<MapId> {
        let mut map = DsMap::new(heap);
        for &(key, value) in pairs {
            let key = heap.string(key)?;
            map.set(heap, key.into(), value)?;
        }
        Ok(self.maps.add_container(heap, map))
    }

    /// Destroys a map and the lists and maps that it owns, if it still exists.
    pub fn destroy_map(&mut self, map: MapId) {
        self.destroy_owned([Entry::owning(map)]);
    }

    /// Destroys whatever these entries own, at any depth.
    pub(crate) fn destroy_owned(&mut self, entries: impl IntoIterator<Item = Entry>) {
        let mut doomed: Vec<_> = entries.into_iter().filter_map(Entry::owned).collect();
        while let Some(handle) = doomed.pop() {
            if handle.kind == HandleKind::List {
                if let Ok(list) = self.lists.remove(Id::new(handle.index)) {
                    doomed.extend(list.entries().filter_map(Entry::owned));
                }
            } else if let Ok(map) = self.maps.remove(Id::new(handle.index)) {
                doomed.extend(map.entries().filter_map(|(_, entry)| entry.owned()));
            }
        }
    }
}

const MAP: i32 = 1;
const LIST: i32 = 2;
const STACK: i32 = 3;
const QUEUE: i32 = 4;
const GRID: i32 = 5;
const PRIORITY: i32 = 6;

constants! {
    ds_type_map = MAP,
    ds_type_list = LIST,
    ds_type_stack = STACK,
    ds_type_queue = QUEUE,
    ds_type_grid = GRID,
    ds_type_priority = PRIORITY,
}

/// Whether a data structure of the given `ds_type_` exists.
#[builtin]
fn ds_exists(all: &Structures, id: Value, kind: i32) -> bool {
    match kind {
        MAP => all.maps.contains(id),
        LIST => all.lists.contains(id),
        STACK => all.stacks.contains(id),
        QUEUE => all.queues.contains(id),
        GRID => all.grids.contains(id),
        PRIORITY => all.priorities.contains(id),
        _ => false,
    }
}

/// Sets how close two numbers must be for a search in a data structure to take them as the same.
#[builtin]
fn ds_set_precision(all: &mut Structures, precision: f64) {
    all.precision = precision.max(0.0);
}
