//! The contents of lists, grids, maps and buffers by their handles, so that `list[| i]` and its kin need call no built-in.
//!
//! The standard library owns the containers, and registers each here. One that is not registered is only slower.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use gimlet_bytecode::{Handle, HandleKind};

use super::{Array, Heap, Map, Root};
use crate::Value;

/// What is added to the index of an owned handle, which puts it far below any real one.
const OWNED: i32 = i32::MIN;
const INDEX_LIMIT: i32 = 1 << 30;

impl Value {
    /// In a registered map, the value of a key that has been deleted. No script can come by this handle.
    pub const DELETED: Self = Self::handle(HandleKind::Grid.handle(i32::MIN));

    /// The handle of a list or a map, marked as owned by the list or the map that it is stored in. The mark is in the
    /// value itself, so it follows that through sorting and copying, and takes no room.
    pub fn owning(Handle { kind, index }: Handle) -> Self {
        kind.handle(index + if (0..INDEX_LIMIT).contains(&index) { OWNED } else { 0 }).into()
    }

    /// The handle that [`owning`](Self::owning) marked, which is what a script sees.
    #[inline]
    pub fn owned(self) -> Option<Handle> {
        self.without_mark().as_handle().filter(|_| self.is_marked())
    }

    #[inline(always)]
    fn without_mark(self) -> Self {
        if self.is_marked() { Self::from_bits(self.bits() - u64::from(OWNED.cast_unsigned())) } else { self }
    }

    #[inline(always)]
    fn is_marked(self) -> bool {
        let is_of =
            |kind: HandleKind| self.bits().wrapping_sub(Self::handle(kind.handle(OWNED)).bits()) < INDEX_LIMIT as u64;
        is_of(HandleKind::List) | is_of(HandleKind::Map)
    }
}

pub(crate) struct Containers {
    lists: Rc<Directory>,
    grids: Rc<Directory>,
    maps: Rc<Directory>,
    buffers: Rc<Directory>,
}

/// The containers of one kind, by index.
#[repr(C)]
struct Directory {
    /// The buffer and the length of `entries`, for native code, which cannot look inside a `Vec`.
    start: Cell<*const Entry>,
    count: Cell<usize>,
    entries: RefCell<Vec<Entry>>,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Entry {
    /// The cell of an array or a map, or a buffer's cursor.
    contents: Option<NonNull<()>>,
    /// For a buffer, this is its alignment.
    width: u32,
    height: u32,
}

/// A container is registered until this is dropped, or another is registered under its handle.
pub struct Registration {
    directory: Rc<Directory>,
    index: usize,
    contents: NonNull<()>,
    _alive: Option<Rc<()>>,
}

impl Heap {
    pub fn register_list(&self, index: usize, items: &Root<Array>) -> Registration {
        self.containers.lists.register(index, items.0.cast(), [0, 0], items.keep_alive())
    }

    /// The cells are column after column.
    pub fn register_grid(&self, index: usize, cells: &Root<Array>, size: [usize; 2]) -> Registration {
        let size = size.map(|side| side.try_into().unwrap_or(0));
        self.containers.grids.register(index, cells.0.cast(), size, cells.keep_alive())
    }

    pub fn register_map(&self, index: usize, table: &Root<Map>) -> Registration {
        self.containers.maps.register(index, table.0.cast(), [0, 0], table.keep_alive())
    }
}

/// A look-up gives `None` to leave a case to the built-in.
impl Containers {
    pub(super) fn new() -> Self {
        let [lists, grids, maps, buffers] = [(); 4].map(|()| {
            Rc::new(Directory { start: Cell::new(std::ptr::null()), count: Cell::new(0), entries: RefCell::default() })
        });
        Self { lists, grids, maps, buffers }
    }

    pub(super) fn register_buffer(&self, index: usize, cursor: NonNull<()>, alignment: u32) -> Registration {
        self.buffers.register(index, cursor, [alignment, 0], None)
    }

    #[inline(always)]
    pub(crate) fn list(&self, list: Value) -> Option<Array> {
        self.lists.get(list, HandleKind::List)?.contents.map(|items| Array(items.cast()))
    }

    /// The array of a grid's cells, and the index of one.
    #[inline(always)]
    pub(crate) fn grid_cell(&self, grid: Value, x: usize, y: usize) -> Option<(Array, usize)> {
        let Entry { contents, width, height } = self.grids.get(grid, HandleKind::Grid)?;
        let (cells, width, height) = (Array(contents?.cast()), width as usize, height as usize);
        (x < width && y < height).then(|| (cells, x * height + y))
    }

    /// `map[? key]`.
    #[inline(always)]
    pub(crate) fn map_value(&self, map: Value, key: Value) -> Option<Value> {
        let stored = Map(self.maps.get(map, HandleKind::Map)?.contents?.cast()).get(key);
        let stored = stored.filter(|value| !value.is(Value::DELETED)).unwrap_or_default();
        Some(stored.without_mark())
    }

    /// Where the directories of lists, grids and buffers are.
    #[cfg(feature = "jit")]
    pub(crate) fn addresses(&self) -> [usize; 3] {
        [&self.lists, &self.grids, &self.buffers].map(|directory| Rc::as_ptr(directory) as usize)
    }
}

impl Directory {
    #[inline(always)]
    fn get(&self, handle: Value, kind: HandleKind) -> Option<Entry> {
        let index = handle.bits().wrapping_sub(Value::handle(kind.handle(0)).bits());
        // SAFETY: `change` keeps these two fields describing `entries`, and calls nothing that comes here.
        (index < self.count.get() as u64).then(|| unsafe { self.start.get().add(index as usize).read() })
    }

    fn register(
        self: &Rc<Self>,
        index: usize,
        contents: NonNull<()>,
        [width, height]: [u32; 2],
        alive: Option<Rc<()>>,
    ) -> Registration {
        self.change(|entries| {
            entries.resize(entries.len().max(index + 1), Entry::default());
            entries[index] = Entry { contents: Some(contents), width, height };
        });
        Registration { directory: self.clone(), index, contents, _alive: alive }
    }

    fn change(&self, change: impl FnOnce(&mut Vec<Entry>)) {
        let mut entries = self.entries.borrow_mut();
        change(&mut entries);
        self.start.set(entries.as_ptr());
        self.count.set(entries.len());
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.directory.change(|entries| _ = entries[self.index].contents.take_if(|held| *held == self.contents));
    }
}

#[cfg(feature = "jit")]
const _: () = {
    use std::mem::offset_of;

    use gimlet_jit::layout::directory;
    assert!(offset_of!(Directory, start) == directory::START as usize);
    assert!(offset_of!(Directory, count) == directory::COUNT as usize);
    assert!(size_of::<Entry>() == directory::ENTRY_SIZE && offset_of!(Entry, contents) == directory::CONTENTS as usize);
    assert!(offset_of!(Entry, width) == directory::WIDTH as usize);
    assert!(offset_of!(Entry, height) == directory::HEIGHT as usize);
};
