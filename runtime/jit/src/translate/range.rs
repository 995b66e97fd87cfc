//! Bounds on integers, which show when arithmetic cannot overflow.

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Range {
    pub(super) const ANY: Self = Self { low: i64::MIN, high: i64::MAX };
    /// Reals that are held as integers stay within this, where each is exact and converts with one addition.
    pub(super) const WHOLE: Self = Self::signed(51);
    /// The int64s that fit inside a value.
    pub(super) const SMALL_INT64: Self = Self::signed(47);
    pub(super) const BOOL: Self = Self::unsigned(1);
    pub(super) const LENGTH: Self = Self::unsigned(32);

    pub(super) const fn signed(bits: u32) -> Self {
        Self { low: -(1 << bits), high: (1 << bits) - 1 }
    }

    pub(super) const fn unsigned(bits: u32) -> Self {
        Self { low: 0, high: (1 << bits) - 1 }
    }

    pub(super) fn only(number: i64) -> Self {
        Self { low: number, high: number }
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// What is left of it once a guard has kept it to `bounds`.
    pub(super) fn within(self, bounds: Self) -> Self {
        Self { low: self.low.clamp(bounds.low, bounds.high), high: self.high.clamp(bounds.low, bounds.high) }
    }

    /// The range of an operation whose extremes are at the ends of its operands. One that overflows may give anything.
    pub(super) fn combine(self, other: Self, operation: fn(i64, i64) -> Option<i64>) -> Self {
        let corners = [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)];
        let results = corners.map(|(left, right)| operation(left, right).map_or(Self::ANY, Self::only));
        results.into_iter().fold(results[0], Self::union)
    }

    /// The range of any bitwise mixture of two numbers.
    pub(super) fn mixed(self, other: Self) -> Self {
        let Self { low, high } = self.union(other);
        match i64::BITS - high.max(!low).leading_zeros() {
            63.. => Self::ANY,
            bits if low < 0 => Self::signed(bits),
            bits => Self::unsigned(bits),
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        let masks = [self, other].into_iter().filter(|range| range.low >= 0);
        masks.map(|mask| mask.high).min().map_or_else(|| self.mixed(other), |high| Self { low: 0, high })
    }
}
