//! Where the deleted keys of a map were, so that a walk which stands on one can go on.

use gimlet_vm::{Heap, Map, Result, Root, Value};

use super::GAP;

/// A deleted key is remembered until at least this many keys have been added, and as many as the map had.
const LEAST_ADDITIONS: usize = 1024;

/// For each deleted key, the key that was before it. Old ones are forgotten as keys are added, so a map whose keys come and
/// go takes bounded memory, while deleting alone forgets nothing.
#[derive(Default)]
pub(super) struct DeletedKeys {
    newer: Option<Root<Map>>,
    older: Option<Root<Map>>,
    /// How many more keys may be added before `newer` becomes `older`.
    additions_left: usize,
}

impl DeletedKeys {
    pub(super) fn insert(&mut self, heap: &mut Heap, key: Value, previous: Option<Value>) -> Result<()> {
        let table = self.newer.get_or_insert_with(|| {
            let table = heap.new_map();
            heap.root(table)
        });
        table.insert(heap, key, previous.unwrap_or(GAP)).map(drop)
    }

    /// Gives `None` for an unknown key, and `Some(None)` for one that was the first.
    pub(super) fn key_before(&self, key: Value) -> Option<Option<Value>> {
        let previous = self.newer.iter().chain(&self.older).find_map(|table| table.get().get(key))?;
        Some((!previous.is(GAP)).then_some(previous))
    }

    pub(super) fn note_addition(&mut self, map_length: usize) {
        if self.additions_left == 0 {
            self.older = self.newer.take();
            self.additions_left = map_length.max(LEAST_ADDITIONS);
        }
        self.additions_left -= 1;
    }
}
