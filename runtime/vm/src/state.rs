//! The host's own data, by type: the world, the graphics, the open files.
#![allow(unsafe_code)]

use std::any::{Any, TypeId, type_name};
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

/// Far more than there are types of state, so that two seldom want one place.
const CAPACITY: usize = 512;

/// At most one value of each type. A look-up is a comparison at a place that is known when Rust compiles.
pub struct State {
    entries: [Option<(TypeId, Box<dyn Any>)>; CAPACITY],
}

impl State {
    pub(crate) fn new() -> Self {
        Self { entries: [const { None }; CAPACITY] }
    }

    /// Adds a value, or replaces the one of its type.
    pub fn insert<T: Any>(&mut self, value: T) {
        let id = TypeId::of::<T>();
        let index = self.search(id).expect("a program has few types of state");
        self.entries[index] = Some((id, Box::new(value)));
    }

    #[inline]
    pub fn try_get<T: Any>(&self) -> Option<&T> {
        let (_, value) = self.entries[self.place::<T>()?].as_ref()?;
        // SAFETY: the entry at a type's place is of that type.
        Some(unsafe { &*(&raw const **value).cast() })
    }

    #[inline]
    pub fn try_get_mut<T: Any>(&mut self) -> Option<&mut T> {
        let (_, value) = self.entries[self.place::<T>()?].as_mut()?;
        // SAFETY: the entry at a type's place is of that type.
        Some(unsafe { &mut *(&raw mut **value).cast() })
    }

    /// # Panics
    /// If there is no `T`. Whoever installs a built-in inserts the state that it uses.
    #[inline]
    pub fn get<T: Any>(&self) -> &T {
        self.try_get().unwrap_or_else(|| missing(type_name::<T>()))
    }

    /// # Panics
    /// As [`get`](Self::get) does.
    #[inline]
    pub fn get_mut<T: Any>(&mut self) -> &mut T {
        self.try_get_mut().unwrap_or_else(|| missing(type_name::<T>()))
    }

    /// Several values at once: `let (world, graphics) = state.many::<(World, Graphics)>()`.
    ///
    /// # Panics
    /// If one is missing, or is named twice.
    #[inline(always)]
    pub fn many<S: StateSet>(&mut self) -> S::Borrowed<'_> {
        S::borrow(self)
    }

    #[inline]
    fn place<T: Any>(&self) -> Option<usize> {
        let id = TypeId::of::<T>();
        let is_at = |index: usize| matches!(&self.entries[index], Some((found, _)) if *found == id);
        // Which types share a place differs from build to build, so the next place must be quick to reach too.
        let (first, second) = (home(id), (home(id) + 1) % CAPACITY);
        if is_at(first) {
            return Some(first);
        }
        if is_at(second) { Some(second) } else { self.search(id) }
    }

    /// The entry of a type, or the empty one where it belongs.
    #[inline(never)]
    fn search(&self, id: TypeId) -> Option<usize> {
        let mut places = (0..CAPACITY).map(|step| (home(id) + step) % CAPACITY);
        places.find(|&index| self.entries[index].as_ref().is_none_or(|(found, _)| *found == id))
    }
}

#[inline]
fn home(id: TypeId) -> usize {
    let mut hasher = FxHasher::default();
    id.hash(&mut hasher);
    hasher.finish() as usize % CAPACITY
}

#[cold]
fn missing(name: &str) -> ! {
    panic!("the VM's state has no {name}")
}

/// A tuple of different types of state.
pub trait StateSet {
    type Borrowed<'a>;

    fn borrow(state: &mut State) -> Self::Borrowed<'_>;
}

macro_rules! state_sets {
    ($(($($type:ident),*))*) => {$(
        impl<$($type: Any),*> StateSet for ($($type,)*) {
            type Borrowed<'a> = ($(&'a mut $type,)*);

            #[inline(always)]
            fn borrow(state: &mut State) -> Self::Borrowed<'_> {
                let ids = [$(TypeId::of::<$type>()),*];
                assert!((0..ids.len()).all(|index| !ids[..index].contains(&ids[index])), "a type is borrowed twice");
                // SAFETY: the types differ, so the values are in different boxes, which `state` keeps borrowed.
                unsafe { ($(&mut *std::ptr::from_mut(state.get_mut::<$type>()),)*) }
            }
        }
    )*};
}

state_sets!((A)(A, B)(A, B, C)(A, B, C, D)(A, B, C, D, E));
