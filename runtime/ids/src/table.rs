//! A numbered collection whose numbers are used again once they are free.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A new item takes the lowest free index.
#[derive(Clone, Debug)]
pub struct IdTable<T> {
    items: Vec<Option<T>>,
    free: BinaryHeap<Reverse<usize>>,
}

impl<T> Default for IdTable<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: BinaryHeap::new() }
    }
}

impl<T> IdTable<T> {
    pub fn insert(&mut self, item: T) -> usize {
        let Some(Reverse(index)) = self.free.pop() else {
            self.items.push(Some(item));
            return self.items.len() - 1;
        };
        self.items[index] = Some(item);
        index
    }

    pub fn remove(&mut self, index: usize) -> Option<T> {
        let item = self.items.get_mut(index)?.take()?;
        self.free.push(Reverse(index));
        Some(item)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.items.get(index)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.items.get_mut(index)?.as_mut()
    }

    pub fn count(&self) -> usize {
        self.items.len() - self.free.len()
    }

    /// The most items that it has held at one time.
    pub fn most_at_once(&self) -> usize {
        self.items.len()
    }

    /// Each item with its index, from the lowest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &T)> {
        self.items.iter().enumerate().filter_map(|(index, item)| Some((index, item.as_ref()?)))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.items.iter().flatten()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut().flatten()
    }

    /// Takes out every item.
    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.free.clear();
        self.items.drain(..).flatten()
    }
}
