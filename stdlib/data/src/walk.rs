//! The part of an array or a string that an offset and a length choose.

use std::ops::Range;

use gimlet_vm::{Array, Value};

/// A run of indices and the direction to visit them in. A negative offset counts from the end, and a negative length
/// goes backwards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    start: usize,
    count: usize,
    is_backwards: bool,
}

impl Walk {
    /// An offset past the end chooses the last element, as in most array functions.
    pub(crate) fn clamped(size: usize, offset: Option<i64>, length: Option<i64>) -> Self {
        Self::new(size, offset.map(|offset| offset.min(size as i64 - 1)), length)
    }

    /// An offset past the end chooses nothing there.
    pub(crate) fn new(size: usize, offset: Option<i64>, length: Option<i64>) -> Self {
        let start = index_from_either_end(size, offset.unwrap_or(0));
        let length = length.unwrap_or(i64::MAX);
        let wanted = usize::try_from(length.unsigned_abs()).unwrap_or(usize::MAX);
        let past_start = start.saturating_add(1);
        let range = if length < 0 {
            past_start.saturating_sub(wanted)..past_start
        } else {
            start..start.saturating_add(wanted)
        };
        let (start, end) = (range.start.min(size), range.end.min(size));
        Self { start, count: end - start, is_backwards: length < 0 }
    }

    /// An offset beyond either end chooses nothing, as in the functions that delete.
    pub(crate) fn strict(size: usize, offset: i64, length: i64) -> Self {
        let is_inside = (-(size as i64)..size as i64).contains(&offset);
        Self::new(size, Some(offset), Some(if is_inside { length } else { 0 }))
    }

    /// The indices in rising order.
    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.start + self.count
    }

    /// The indices in the order that they are visited.
    #[inline]
    pub(crate) fn indices(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.count).map(move |step| self.start + if self.is_backwards { self.count - 1 - step } else { step })
    }

    /// The elements and their indices, each read when it is reached. Those that the array has lost by then are left out.
    pub(crate) fn entries(self, array: Array) -> impl Iterator<Item = (usize, Value)> {
        self.indices().filter_map(move |index| Some((index, array.get(index)?)))
    }

    pub(crate) fn values(self, array: Array) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator {
        self.indices().map(move |index| array.get(index).unwrap_or_default())
    }
}

/// A negative index counts from the end, and stops at the start.
pub(crate) fn index_from_either_end(size: usize, index: i64) -> usize {
    let distance = usize::try_from(index.unsigned_abs()).unwrap_or(usize::MAX);
    if index < 0 { size.saturating_sub(distance) } else { distance }
}
