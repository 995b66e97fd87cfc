//! The host's own data, by type: the world, the graphics, the open files.
#![allow(unsafe_code)]

use std::any::{Any, TypeId, type_name};
use std::hash::{Hash, Hasher};
use std::ptr::NonNull;

use rustc_hash::FxHasher;

use crate::loans::Loans;

/// An open-addressed hash table of this many buckets. That is far more than there are types of state, so few collide.
const BUCKETS: usize = 512;
/// A type whose bucket is taken has the next free one. This many follow the last bucket, so a search never wraps round.
const MOST_TYPES: usize = 96;

/// At most one value of each type. A look-up is a comparison at a place that is known when Rust compiles.
pub struct State {
    entries: [Entry; BUCKETS + MOST_TYPES],
    pub(crate) loans: Loans,
}

#[derive(Clone, Copy)]
struct Entry {
    id: TypeId,
    /// It comes from a box. Only a vacant entry has none.
    value: Option<NonNull<dyn Any>>,
    /// Whether borrowing it mutably ends the loans.
    is_lender: bool,
}

/// The type of an entry that has no value. Nothing outside can name it.
struct Vacant;

impl State {
    pub(crate) fn new() -> Self {
        let vacant = Entry { id: TypeId::of::<Vacant>(), value: None, is_lender: false };
        Self { entries: [vacant; BUCKETS + MOST_TYPES], loans: Loans::new() }
    }

    /// Adds a value, or replaces the one of its type.
    pub fn insert<T: Any>(&mut self, value: T) {
        self.loans.end();
        let id = TypeId::of::<T>();
        let value: Option<NonNull<dyn Any>> = Some(NonNull::from(Box::leak(Box::new(value))));
        let entry = &mut self.entries[self.place_for(id)];
        std::mem::replace(entry, Entry { id, value, ..*entry }).free();
    }

    /// The same for a type that is looked up in tight loops: it gets its own bucket, and any other there moves on.
    /// Which types collide changes from one build to the next, and would otherwise decide how quick those loops are.
    pub fn insert_hot<T: Any>(&mut self, value: T) {
        self.insert(value);
        let id = TypeId::of::<T>();
        let place = self.place_for(id);
        self.entries.swap(bucket(id), place);
    }

    /// The same for a type that loans come from or rely on. They end whenever it is borrowed mutably.
    pub fn insert_lender<T: Any>(&mut self, value: T) {
        self.insert_hot(value);
        self.entries[bucket(TypeId::of::<T>())].is_lender = true;
    }

    fn place_for(&self, id: TypeId) -> usize {
        let place = (bucket(id)..self.entries.len()).find(|&place| self.entries[place].is_place_for(id));
        place.expect("a program has few types of state")
    }

    #[inline(always)]
    pub fn try_get<T: Any>(&self) -> Option<&T> {
        // SAFETY: the state owns the value, and is borrowed for as long.
        self.find().map(|(value, _)| unsafe { value.as_ref() })
    }

    #[inline(always)]
    pub(crate) fn lender<T: Any>(&self) -> Option<&T> {
        // SAFETY: as above.
        self.find().and_then(|(value, is_lender)| is_lender.then_some(unsafe { value.as_ref() }))
    }

    #[inline(always)]
    pub fn try_get_mut<T: Any>(&mut self) -> Option<&mut T> {
        let (mut value, is_lender) = self.find()?;
        if is_lender {
            self.loans.end();
        }
        // SAFETY: as above.
        Some(unsafe { value.as_mut() })
    }

    /// # Safety
    /// If the caller changes or frees anything that is on loan, it must [end the loans](Self::end_loans) straight after.
    ///
    /// # Panics
    /// As [`get`](Self::get) does.
    #[inline(always)]
    pub unsafe fn get_mut_keeping_loans<T: Any>(&mut self) -> &mut T {
        // SAFETY: as above.
        self.find().map_or_else(|| missing(type_name::<T>()), |(mut value, _)| unsafe { value.as_mut() })
    }

    #[inline(always)]
    pub fn end_loans(&mut self) {
        self.loans.end();
    }

    /// # Panics
    /// If there is no `T`. Whoever installs a built-in inserts the state that it uses.
    #[inline(always)]
    pub fn get<T: Any>(&self) -> &T {
        self.try_get().unwrap_or_else(|| missing(type_name::<T>()))
    }

    /// # Panics
    /// As [`get`](Self::get) does.
    #[inline(always)]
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

    /// The value, and whether it is a lender.
    #[inline(always)]
    fn find<T: Any>(&self) -> Option<(NonNull<T>, bool)> {
        let id = TypeId::of::<T>();
        let entry = &self.entries[bucket(id)];
        if entry.id == id {
            // SAFETY: nothing looks for `Vacant`, and an entry of any other type has a value.
            return Some((unsafe { entry.value.unwrap_unchecked() }.cast(), entry.is_lender));
        }
        std::hint::cold_path();
        // This makes no call and needs few registers, so that callers need save nothing.
        let entry = self.entries[bucket(id)..].iter().find(|entry| entry.is_place_for(id))?;
        Some((entry.value?.cast(), entry.is_lender))
    }
}

impl Entry {
    /// Whether a search ends here: at the type's own entry, or at the vacant one where it belongs.
    #[inline(always)]
    fn is_place_for(&self, id: TypeId) -> bool {
        self.id == id || self.value.is_none()
    }

    fn free(self) {
        // SAFETY: the caller has taken the entry out of use.
        drop(self.value.map(|value| unsafe { Box::from_raw(value.as_ptr()) }));
    }
}

impl Drop for State {
    fn drop(&mut self) {
        self.entries.iter().for_each(|entry| entry.free());
    }
}

#[inline(always)]
fn bucket(id: TypeId) -> usize {
    let mut hasher = FxHasher::default();
    id.hash(&mut hasher);
    hasher.finish() as usize % BUCKETS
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
