//! Finds the boxes near a place without looking at the others.
//!
//! Still and moving boxes are indexed apart, each kind in a [`HashGrid`], which is quick to change. The still ones are
//! also in [`CellLists`], which are slow to change but answer a small search from one cell. A cell counts the moving
//! boxes near it too, so one that moves slows only the searches around it.
//!
//! Every box starts as a moving one. Searches that the lists cannot answer alone are counted, and once they have cost
//! more than a review of the moving boxes would, those that have stayed put become still.

mod cell_lists;
mod demand;
mod hash_grid;

use std::cell::Cell;
use std::ops::ControlFlow;

pub use self::cell_lists::List;
use self::cell_lists::{CellLists, Layout};
use self::demand::Demand;
use self::hash_grid::HashGrid;
use crate::Rect;

/// A review waits for this many slow searches, and for this many more with each box that it will look at.
const FEWEST_SEARCHES: u64 = 32;
const SEARCHES_PER_BOX: u64 = 2;
/// Laying the lists out takes about as long as this many slow searches for each box.
const LAYOUT_COST: u64 = 8;
/// With more moving boxes than this for each still one, few searches would be far from all of them.
const MOST_MOVING_PER_STILL: usize = 4;

/// A set of boxes, each under a key. Keys should be small, as they index a table.
#[derive(Debug, Default)]
pub struct SpatialIndex {
    lists: Option<CellLists>,
    moving: HashGrid,
    /// Empty while there are no lists.
    still: HashGrid,
    /// By key, for the moving boxes.
    histories: Vec<History>,
    /// How many more new boxes the lists can take before they are laid out again.
    room_left: usize,
    demand: Demand,
    slow_searches: Cell<u64>,
}

/// What decides when a moving box becomes a still one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum History {
    NeverMoved,
    /// It must stay where it is for this many more reviews.
    Waiting(u8),
}

impl History {
    const JUST_MOVED: Self = Self::Waiting(8);
    /// The lists had no room for it.
    const REFUSED: Self = Self::Waiting(u8::MAX);
}

impl SpatialIndex {
    /// Adds a box or moves it. An empty one, which can touch nothing, is removed.
    #[inline(always)]
    pub fn set(&mut self, key: u32, bounds: Rect) {
        if bounds.is_empty() {
            return self.remove(key);
        }
        let as_still = self.still.get(key);
        if as_still.is_some_and(|old| old == bounds) {
            return;
        } else if as_still.is_some() {
            self.remove(key);
        }
        let as_moving = self.moving.set(key, bounds);
        if let Some(lists) = &mut self.lists {
            lists.note_move(as_moving, Some(bounds));
        }
        if self.histories.len() <= key as usize {
            self.histories.resize(key as usize + 1, History::NeverMoved);
        }
        match as_moving.or(as_still) {
            None => self.histories[key as usize] = History::NeverMoved,
            Some(old) if old != bounds => self.histories[key as usize] = History::JUST_MOVED,
            Some(_) => {}
        }
    }

    pub fn remove(&mut self, key: u32) {
        let as_moving = self.moving.remove(key);
        let Some(lists) = &mut self.lists else { return };
        match self.still.remove(key) {
            Some(bounds) => lists.remove(key, bounds),
            None => lists.note_move(as_moving, None),
        }
    }

    #[inline]
    pub fn get(&self, key: u32) -> Option<Rect> {
        self.moving.get(key).or_else(|| self.still.get(key))
    }

    /// In no useful order.
    pub fn boxes(&self) -> impl Iterator<Item = (u32, Rect)> {
        self.still.boxes().chain(self.moving.boxes())
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.moving.count() + self.still.count()
    }

    /// All that [`search`](Self::search) would visit, if one cell lists it and the area is over a pixel wide and high.
    /// This is the quick case of a search.
    #[inline(always)]
    pub fn list(&self, area: Rect) -> Option<List<'_>> {
        let list = self.lists.as_ref()?.list(area, 1.0).filter(|list| !list.has_moving_nearby())?;
        self.demand.note_listed();
        Some(list)
    }

    /// Visits each box that intersects `area` at least once, in no useful order, until `visit` breaks.
    #[inline(always)]
    pub fn search<B>(&self, area: Rect, mut visit: impl FnMut(u32, Rect) -> ControlFlow<B>) -> ControlFlow<B> {
        let Some(lists) = &self.lists else {
            self.demand.note_missed(area);
            self.slow_searches.update(|count| count + 1);
            return self.moving.search(area, visit);
        };
        let list = lists.list(area, 0.0);
        if let Some(list) = list {
            self.demand.note_listed();
            #[expect(clippy::redundant_closure, reason = "a call through `&mut visit` is not always inlined")]
            list.visit(
                #[inline(always)]
                |key, bounds| visit(key, bounds),
            )?;
            if !list.has_moving_nearby() {
                return ControlFlow::Continue(());
            }
        } else {
            self.demand.note_missed(area);
        }
        self.slow_searches.update(|count| count + 1);
        if list.is_none() {
            self.still.search_apart(area, &mut visit)?;
        }
        self.moving.search_apart(area, &mut visit)
    }

    /// Whether it is worth a [`prefetch`](Self::prefetch).
    pub fn is_large(&self) -> bool {
        self.lists.as_ref().is_some_and(CellLists::is_large)
    }

    /// Gives `fetch` the addresses that a small search will read first.
    #[inline(always)]
    pub fn prefetch(&self, area: Rect, fetch: impl Fn(*const u8)) {
        if let Some(lists) = &self.lists {
            lists.prefetch(area, fetch);
        }
    }

    /// Adapts the index to the searches that have been made. Calling it between searches keeps them quick. Says whether
    /// it may have changed anything.
    #[inline(always)]
    pub fn tune(&mut self) -> bool {
        let is_due = self.slow_searches.get() >= FEWEST_SEARCHES + SEARCHES_PER_BOX * self.moving.capacity() as u64;
        if is_due {
            self.review();
        }
        is_due
    }

    #[cold]
    fn review(&mut self) {
        self.slow_searches.set(0);
        let mut rested = Vec::new();
        for (key, bounds) in self.moving.boxes() {
            match &mut self.histories[key as usize] {
                History::Waiting(reviews @ 1..) => *reviews -= 1,
                history => {
                    self.room_left = self.room_left.saturating_sub((*history == History::NeverMoved).into());
                    rested.push((key, bounds));
                }
            }
        }
        let still = self.still.count() + rested.len();
        if self.count() - still > MOST_MOVING_PER_STILL * (still + 1) {
            if self.lists.is_some() {
                self.lay_out(None, &[]);
            }
            return self.demand = Demand::default();
        }
        let has_paid = self.demand.missed() >= LAYOUT_COST * self.count() as u64;
        let wants_margin = |lists: &CellLists| self.demand.margin(lists.layout().widest_margin).is_some();
        if self.lists.as_ref().is_none_or(|lists| self.room_left == 0 || (has_paid && wants_margin(lists))) {
            let boxes: Vec<_> = self.still.boxes().chain(rested).collect();
            let present = self.lists.as_ref().map(|lists| lists.layout().margin);
            let layout = Layout::new(&boxes, |widest| Some(self.demand.margin(widest).or(present)?.min(widest)));
            if layout.is_some() {
                self.lay_out(layout, &boxes);
            }
            self.demand = Demand::default();
        } else {
            rested.into_iter().for_each(|(key, bounds)| self.make_still(key, bounds));
            if has_paid {
                self.demand = Demand::default();
            }
        }
    }

    /// Indexes everything afresh. Of the boxes that are not moving now, those left out of `still` will be.
    fn lay_out(&mut self, layout: Option<Layout>, still: &[(u32, Rect)]) {
        for &(key, _) in still {
            self.moving.remove(key);
            self.still.remove(key);
        }
        let others = [std::mem::take(&mut self.moving), std::mem::take(&mut self.still)];
        (self.lists, self.room_left) = (layout.map(CellLists::new), still.len() / 2 + 8);
        for (key, bounds) in others.iter().flat_map(HashGrid::boxes) {
            self.add_moving(key, bounds);
        }
        for &(key, bounds) in still {
            if !self.add_still(key, bounds) {
                self.add_moving(key, bounds);
            }
        }
    }

    fn make_still(&mut self, key: u32, bounds: Rect) {
        if self.add_still(key, bounds)
            && let Some(lists) = &mut self.lists
        {
            lists.note_move(self.moving.remove(key), None);
        }
    }

    /// Says whether the lists took it.
    fn add_still(&mut self, key: u32, bounds: Rect) -> bool {
        let is_taken = self.lists.as_mut().is_some_and(|lists| lists.insert(key, bounds));
        if is_taken {
            self.still.set(key, bounds);
        } else {
            self.histories[key as usize] = History::REFUSED;
        }
        is_taken
    }

    fn add_moving(&mut self, key: u32, bounds: Rect) {
        self.moving.set(key, bounds);
        if let Some(lists) = &mut self.lists {
            lists.note_move(None, Some(bounds));
        }
    }
}
