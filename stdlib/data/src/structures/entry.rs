//! What a list or a map holds: a value, which may be marked as a list or a map that the holder owns.

use gimlet_vm::{Handle, HandleKind, Value};

use crate::table::{Id, Resource};

/// A mark is kept in the value itself, as a handle whose index is far below any real one. It therefore follows its
/// value through sorting and copying, and takes no room.
#[derive(Clone, Copy)]
pub(crate) struct Entry(pub(super) Value);

/// What is added to the index of an owned handle.
const OWNED: i32 = i32::MIN;
const INDEX_LIMIT: i32 = 1 << 30;

impl Entry {
    #[inline]
    pub(crate) fn plain(value: Value) -> Self {
        Self(value)
    }

    pub(crate) fn owning<T: Resource>(id: Id<T>) -> Self {
        let offset = if (0..INDEX_LIMIT).contains(&id.index()) { OWNED } else { 0 };
        Self(T::KIND.handle(id.index() + offset).into())
    }

    /// The list or the map that this owns.
    #[inline]
    pub(crate) fn owned(self) -> Option<Handle> {
        let marked = |kind: HandleKind| {
            self.0
                .as_handle_of(kind)
                .filter(|&index| index < OWNED + INDEX_LIMIT)
                .map(|index| kind.handle(index - OWNED))
        };
        marked(HandleKind::List).or_else(|| marked(HandleKind::Map))
    }

    pub(super) fn owns(self, kind: HandleKind) -> bool {
        self.owned().is_some_and(|handle| handle.kind == kind)
    }

    /// The value as scripts see it.
    #[inline]
    pub(crate) fn value(self) -> Value {
        self.owned().map_or(self.0, Value::from)
    }
}
