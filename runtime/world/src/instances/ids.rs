//! Finds an instance by its `id`, without hashing.

use super::Slot;

const PAGE: usize = 1024;

/// The number that scripts know an instance by. Unlike a [`Slot`], it is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InstanceId(pub i32);

impl InstanceId {
    /// Smaller numbers are objects and keywords.
    pub const FIRST: Self = Self(gimlet_project::Instance::FIRST_ID as i32);
}

/// Ids only grow, so the table is cut into pages, each dropped with the last of its instances.
#[derive(Debug, Default)]
pub(super) struct SlotsById {
    pages: Vec<Option<Box<Page>>>,
}

#[derive(Debug)]
struct Page {
    slots: [Option<Slot>; PAGE],
    used: usize,
}

impl SlotsById {
    #[inline]
    pub fn get(&self, id: InstanceId) -> Option<Slot> {
        let (page, at) = locate(id);
        self.pages.get(page)?.as_ref()?.slots[at]
    }

    pub fn insert(&mut self, id: InstanceId, slot: Slot) {
        let (page, at) = locate(id);
        if self.pages.len() <= page {
            self.pages.resize_with(page + 1, || None);
        }
        let page = self.pages[page].get_or_insert_with(|| Box::new(Page { slots: [None; PAGE], used: 0 }));
        page.used += usize::from(page.slots[at].replace(slot).is_none());
    }

    /// Does nothing if the id has passed to another slot, as a placed instance's does when its room restarts.
    pub fn remove(&mut self, id: InstanceId, slot: Slot) {
        let (number, at) = locate(id);
        if let Some(Some(page)) = self.pages.get_mut(number)
            && page.slots[at].take_if(|held| *held == slot).is_some()
        {
            page.used -= 1;
            if page.used == 0 {
                self.pages[number] = None;
            }
        }
    }
}

#[inline]
fn locate(id: InstanceId) -> (usize, usize) {
    let number = id.0.cast_unsigned() as usize;
    (number / PAGE, number % PAGE)
}
