//! A numbered collection whose numbers are never used again.

use std::marker::PhantomData;

use gimlet_project::{FontId, ShaderId, SpriteId, TilesetId};
use rustc_hash::FxHashMap;

/// The number of one kind of thing.
pub trait Id: Copy {
    /// What messages call the thing.
    const KIND: &'static str;
    fn from_index(index: u32) -> Self;
    fn index(self) -> u32;
}

/// Declares an [`Id`], with what messages call the thing: `id!(PathId: "path")`.
#[macro_export]
macro_rules! id {
    ($name:ident: $kind:literal) => {
        #[doc = concat!("The number of one ", $kind, ".")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);
        $crate::id!(impl $name: $kind);
    };
    (impl $name:ident: $kind:literal) => {
        impl $crate::Id for $name {
            const KIND: &'static str = $kind;

            fn from_index(index: u32) -> Self {
                Self(index)
            }

            fn index(self) -> u32 {
                self.0
            }
        }
    };
}

id!(impl SpriteId: "sprite");
id!(impl TilesetId: "tile set");
id!(impl FontId: "font");
id!(impl ShaderId: "shader");

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} {id}: it was never made, or it has been deleted")]
pub struct Missing {
    pub kind: &'static str,
    pub id: u32,
}

/// Numbers count from 0 and are never given out twice, so a stale one cannot reach a newer thing.
pub struct Registry<I, T> {
    items: FxHashMap<u32, T>,
    next: u32,
    id: PhantomData<I>,
}

impl<I, T> Default for Registry<I, T> {
    fn default() -> Self {
        Self { items: FxHashMap::default(), next: 0, id: PhantomData }
    }
}

impl<I: Id, T> Registry<I, T> {
    pub fn add(&mut self, item: T) -> I {
        let id = self.reserve();
        self.put(id, item);
        id
    }

    /// A number for something that is [`put`](Self::put) in later.
    pub fn reserve(&mut self) -> I {
        let index = self.next;
        self.next = self.next.wrapping_add(1);
        I::from_index(index)
    }

    /// How many numbers have been given out.
    pub fn issued(&self) -> usize {
        self.next as usize
    }

    pub fn put(&mut self, id: I, item: T) {
        self.next = self.next.max(id.index().saturating_add(1));
        self.items.insert(id.index(), item);
    }

    pub fn contains(&self, id: I) -> bool {
        self.items.contains_key(&id.index())
    }

    #[inline]
    pub fn get(&self, id: I) -> Result<&T, Missing> {
        self.items.get(&id.index()).ok_or_else(|| missing(id))
    }

    #[inline]
    pub fn get_mut(&mut self, id: I) -> Result<&mut T, Missing> {
        self.items.get_mut(&id.index()).ok_or_else(|| missing(id))
    }

    pub fn remove(&mut self, id: I) -> Result<T, Missing> {
        self.items.remove(&id.index()).ok_or_else(|| missing(id))
    }

    /// About how many bytes it takes, given what each item `holds` outside itself.
    pub fn footprint(&self, holds: impl Fn(&T) -> usize) -> usize {
        self.items.values().map(|item| 2 * size_of::<(u32, T)>() + holds(item)).sum()
    }

    /// Oldest first.
    pub fn ids(&self) -> Vec<I> {
        let mut indices: Vec<u32> = self.items.keys().copied().collect();
        indices.sort_unstable();
        indices.into_iter().map(I::from_index).collect()
    }
}

impl<I: Id, T> FromIterator<T> for Registry<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        let mut registry = Self::default();
        for item in items {
            registry.add(item);
        }
        registry
    }
}

fn missing<I: Id>(id: I) -> Missing {
    Missing { kind: I::KIND, id: id.index() }
}
