//! A cache of the structs that handles stand for before a dot, as in `target.hp`, `obj_player.x` and `Vector.zero`.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use gimlet_bytecode::Handle;

use super::Struct;
use crate::Value;

const COUNT: usize = 2048;

/// Clones are the same cache. It keeps nothing alive, so the [`Host`](crate::Host) remembers only active instances, and
/// forgets a handle whenever what that stands for may change.
#[derive(Clone)]
pub struct HolderCache(Rc<[Cell<Entry>; COUNT]>);

#[derive(Clone, Copy)]
#[repr(C)]
struct Entry {
    handle: Value,
    holder: Option<Struct>,
    /// The same, unless the handle stands for others too.
    only_holder: Option<Struct>,
}

const VACANT: Entry = Entry { handle: Value::UNSET, holder: None, only_holder: None };

impl HolderCache {
    pub(super) fn new() -> Self {
        Self(Rc::new([const { Cell::new(VACANT) }; COUNT]))
    }

    #[inline]
    pub fn remember(&self, handle: Handle, holder: Struct, is_only: bool) {
        let (handle, holder) = (handle.into(), Some(holder));
        self.entry(handle).set(Entry { handle, holder, only_holder: holder.filter(|_| is_only) });
    }

    #[inline]
    pub fn forget(&self, handle: Handle) {
        let entry = self.entry(handle.into());
        if entry.get().handle.is(handle.into()) {
            entry.set(VACANT);
        }
    }

    pub fn clear(&self) {
        self.0.iter().for_each(|entry| entry.set(VACANT));
    }

    #[inline(always)]
    pub(crate) fn get(&self, value: Value) -> Option<Struct> {
        let Entry { handle, holder, .. } = self.entry(value).get();
        holder.filter(|_| handle.is(value))
    }

    /// For `with`, and for writing a member: both reach every instance of an object.
    #[inline(always)]
    pub(crate) fn only(&self, value: Value) -> Option<Struct> {
        let Entry { handle, only_holder, .. } = self.entry(value).get();
        only_holder.filter(|_| handle.is(value))
    }

    #[cfg(feature = "jit")]
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0) as usize
    }

    #[inline(always)]
    fn entry(&self, value: Value) -> &Cell<Entry> {
        &self.0[value.bits() as usize % COUNT]
    }
}

impl fmt::Debug for HolderCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HolderCache")
    }
}

#[cfg(feature = "jit")]
const _: () = {
    use std::mem::offset_of;

    use gimlet_jit::layout::holders;
    assert!(COUNT == holders::COUNT && size_of::<Entry>() == holders::ENTRY_SIZE);
    assert!(offset_of!(Entry, handle) == holders::HANDLE as usize);
    assert!(offset_of!(Entry, holder) == holders::HOLDER as usize);
    assert!(offset_of!(Entry, only_holder) == holders::ONLY_HOLDER as usize);
};
