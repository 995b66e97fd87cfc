//! How data structures compare their values.

use std::cmp::Ordering;

use gimlet_vm::{Str, Value};

/// Whether a search for one value finds the other. Unlike `==`, it never takes a string for a number.
#[inline]
pub(super) fn same(left: Value, right: Value, precision: f64) -> bool {
    left.as_string().is_some() == right.as_string().is_some() && left.equals(right, precision)
}

/// A value's place in sorted order: numbers, then strings, then everything else.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Number(Ordered),
    Text(Text),
    Other,
}

impl Rank {
    #[inline]
    pub(super) fn of(value: Value) -> Self {
        match value.as_number() {
            Some(number) => Self::Number(Ordered::new(number)),
            None => value.as_string().map_or(Self::Other, |text| Self::Text(Text(text))),
        }
    }
}

/// The order of two values in a sorted list or grid.
#[inline]
pub(super) fn sorted_order(left: Value, right: Value, ascending: bool) -> Ordering {
    let order = Rank::of(left).cmp(&Rank::of(right));
    if ascending { order } else { order.reverse() }
}

/// An integer that sorts as a real does, with NaN last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ordered(pub(super) u64);

impl Ordered {
    #[inline]
    pub(super) fn new(number: f64) -> Self {
        // Adding zero turns -0 into 0.
        let bits = (number + 0.0).to_bits();
        Self(match number {
            _ if number.is_nan() => u64::MAX,
            _ if number < 0.0 => !bits,
            _ => bits | 1 << 63,
        })
    }
}

/// A string that sorts by its characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Text(Str);

impl Ord for Text {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.as_str().cmp(other.0.as_str())
    }
}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
