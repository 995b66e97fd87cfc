//! What is in any data structure, for a debugger.

use std::ops::Range;

use gimlet_vm::{Handle, HandleKind, Value};

use super::Structures;
use crate::table::{Id, Usage};

/// Where a value is in its structure.
#[derive(Clone, Copy, Debug)]
pub enum EntryKey {
    ListIndex(usize),
    MapKey(Value),
    Cell(usize, usize),
    /// How many values leave a stack or a queue before it.
    Turn(usize),
    /// Its position in the order of arrival, and its priority.
    Priority(usize, Value),
}

type Entries<'a> = Box<dyn Iterator<Item = (EntryKey, Value)> + 'a>;

impl Structures {
    /// How many values a structure holds, if the handle is that of one which exists.
    pub fn size_of(&self, handle: Handle) -> Option<usize> {
        self.entries(handle).map(Iterator::count)
    }

    /// Some of a structure's values. A grid's go row by row.
    pub fn entries_of(&self, handle: Handle, wanted: Range<usize>) -> Vec<(EntryKey, Value)> {
        self.entries(handle).into_iter().flatten().take(wanted.end).skip(wanted.start).collect()
    }

    pub(crate) fn usage(&self) -> [(&'static str, Usage); 6] {
        [
            ("list", self.lists.usage()),
            ("map", self.maps.usage()),
            ("queue", self.queues.usage()),
            ("grid", self.grids.usage()),
            ("priority", self.priorities.usage()),
            ("stack", self.stacks.usage()),
        ]
    }

    fn entries(&self, Handle { kind, index }: Handle) -> Option<Entries<'_>> {
        let in_turn = |(turn, value): (usize, Value)| (EntryKey::Turn(turn), value);
        let entries: Entries<'_> = match kind {
            HandleKind::List => {
                let values = self.lists.get(Id::new(index)).ok()?.values();
                Box::new(values.enumerate().map(|(at, value)| (EntryKey::ListIndex(at), value)))
            }
            HandleKind::Map => {
                let entries = self.maps.get(Id::new(index)).ok()?.entries();
                Box::new(entries.map(|(key, entry)| (EntryKey::MapKey(key), entry.value())))
            }
            HandleKind::Grid => {
                let grid = self.grids.get(Id::new(index)).ok()?;
                let cells = (0..grid.height()).flat_map(move |y| (0..grid.width()).map(move |x| (x, y)));
                Box::new(cells.filter_map(move |(x, y)| Some((EntryKey::Cell(x, y), grid.get(x, y)?))))
            }
            HandleKind::Queue => {
                Box::new(self.queues.get(Id::new(index)).ok()?.to_vec().into_iter().enumerate().map(in_turn))
            }
            HandleKind::Stack => {
                Box::new(self.stacks.get(Id::new(index)).ok()?.0.to_vec().into_iter().rev().enumerate().map(in_turn))
            }
            HandleKind::Priority => {
                let items = self.priorities.get(Id::new(index)).ok()?.items().into_iter().enumerate();
                Box::new(items.map(|(at, (value, priority))| (EntryKey::Priority(at, priority), value)))
            }
            _ => return None,
        };
        Some(entries)
    }
}
