//! Points and upright rectangles in a room, where y grows downwards.

use std::ops::{Add, Mul, Sub};

use glam::{Vec4, Vec4Swizzles};

/// Below this either way, an `f32` holds every half pixel, and [`ROUNDER`] works.
pub(crate) const FURTHEST: f32 = (1 << 22) as f32 - 1.0;
/// Adding this leaves the nearest whole number in the low bits, which is much quicker than a cast, as that must saturate.
pub(crate) const ROUNDER: f32 = (3 << 22) as f32;

/// The nearest whole numbers to four that are within [`FURTHEST`].
#[inline(always)]
pub(crate) fn nearest(numbers: Vec4) -> [i32; 4] {
    let whole = |shifted: f32| shifted.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    let [a, b, c, d] = (numbers + ROUNDER).to_array();
    [whole(a), whole(b), whole(c), whole(d)]
}

/// This is `round_ties_even`, which on plain x86-64 is a library call.
#[inline(always)]
pub(crate) fn rounded(numbers: Vec4) -> Vec4 {
    // From here on every `f32` is whole.
    const WHOLE: f32 = (1 << 23) as f32;
    Vec4::select(numbers.abs().cmplt(Vec4::splat(WHOLE)), (numbers.abs() + WHOLE - WHOLE).copysign(numbers), numbers)
}

/// `floor` for a number that fits an `i64`. On plain x86-64 the standard one is a library call.
#[inline(always)]
pub(crate) fn floor(number: f64) -> f64 {
    let whole = number as i64 as f64;
    if whole > number { whole - 1.0 } else { whole }
}

/// A position, or the difference between two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The vector of length 1 in a direction, where 0 is right and 90 is up.
    pub fn heading(degrees: f64) -> Self {
        let (sin, cos) = sin_cos_degrees(degrees);
        Self::new(cos, -sin)
    }

    #[inline]
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The direction of this vector in degrees, from 0 up to 360.
    pub fn direction(self) -> f64 {
        libm::atan2(0.0 - self.y, self.x).to_degrees().rem_euclid(360.0)
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// The sine and cosine of an angle, exact at right angles so that a turned box stays on whole pixels.
pub fn sin_cos_degrees(degrees: f64) -> (f64, f64) {
    if degrees == 0.0 {
        return (0.0, 1.0);
    }
    match degrees.rem_euclid(360.0) {
        0.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        other => libm::sincos(other.to_radians()),
    }
}

/// An upright rectangle that includes its left and top edges but not its right and bottom ones.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl PartialEq for Rect {
    /// Compares all the edges at once.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.edges() == other.edges()
    }
}

impl Rect {
    pub const UNIT: Self = Self::new(0.0, 0.0, 1.0, 1.0);

    #[inline(always)]
    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { left, top, right, bottom }
    }

    #[inline]
    pub fn sized(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::new(x, y, x + width, y + height)
    }

    /// The rectangle with these opposite corners, given in any order.
    #[inline]
    pub fn between(a: Point, b: Point) -> Self {
        let ordered = |a: f64, b: f64| if a <= b { (a as f32, b as f32) } else { (b as f32, a as f32) };
        let ((left, right), (top, bottom)) = (ordered(a.x, b.x), ordered(a.y, b.y));
        Self { left, top, right, bottom }
    }

    #[inline]
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    #[inline]
    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> [f32; 2] {
        self.at([0.5, 0.5])
    }

    /// The point that lies the given fractions of the way across and down.
    #[inline]
    pub fn at(self, [across, down]: [f32; 2]) -> [f32; 2] {
        [self.left + self.width() * across, self.top + self.height() * down]
    }

    /// Clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [[f32; 2]; 4] {
        [[self.left, self.top], [self.right, self.top], [self.right, self.bottom], [self.left, self.bottom]]
    }

    /// The same rectangle, with left before right and top before bottom.
    pub fn ordered(self) -> Self {
        let Self { left, top, right, bottom } = self;
        Self::new(left.min(right), top.min(bottom), left.max(right), top.max(bottom))
    }

    #[inline]
    pub fn moved(self, x: f32, y: f32) -> Self {
        Self::from_edges(self.edges() + Vec4::new(x, y, x, y))
    }

    #[inline(always)]
    pub(crate) fn edges(self) -> Vec4 {
        Vec4::new(self.left, self.top, self.right, self.bottom)
    }

    #[inline(always)]
    pub(crate) fn from_edges(edges: Vec4) -> Self {
        Self::new(edges.x, edges.y, edges.z, edges.w)
    }

    /// True as well when an edge is not a number.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        !self.edges().xyxy().cmplt(self.edges().zwzw()).all()
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.left < other.right) & (other.left < self.right) & (self.top < other.bottom) & (other.top < self.bottom)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&(point.x as f32)) && (self.top..self.bottom).contains(&(point.y as f32))
    }

    /// What two rectangles that intersect have in common.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        // Plain comparisons compile to one instruction each, which `f32::max` does not.
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let smaller = |a: f32, b: f32| if a < b { a } else { b };
        Self::new(
            larger(self.left, other.left),
            larger(self.top, other.top),
            smaller(self.right, other.right),
            smaller(self.bottom, other.bottom),
        )
    }

    /// The pixels whose centres are inside. One exactly on the right or bottom edge always is.
    #[inline(always)]
    pub(crate) fn pixels(self, include_first_edge: bool) -> Self {
        let (edges, first) = (self.edges(), if include_first_edge { -0.5 } else { 0.5 });
        // An edge on a centre is a tie, which rounding may have settled the wrong way.
        let (whole, wrong) = (rounded(edges), Vec4::new(first, first, 0.5, 0.5));
        Self::from_edges(Vec4::select((edges - whole).cmpeq(wrong), edges + wrong, whole))
    }

    /// The part of this rectangle that is inside another, if there is any.
    pub fn clipped_to(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        Self::new(
            self.left.min(other.left),
            self.top.min(other.top),
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        )
    }

    /// This rectangle with its right and bottom edges included.
    #[inline]
    pub fn closed(self) -> Self {
        Self { right: self.right.next_up(), bottom: self.bottom.next_up(), ..self }
    }

    /// The point of this rectangle, edges included, that is nearest to `point`.
    #[inline]
    pub fn nearest(self, point: Point) -> Point {
        Point::new(
            point.x.max(self.left.into()).min(self.right.into()),
            point.y.max(self.top.into()).min(self.bottom.into()),
        )
    }

    /// The length of the gap between two rectangles: 0 if they touch.
    pub fn distance(self, other: Self) -> f64 {
        let across = (other.left - self.right).max(self.left - other.right).max(0.0);
        let down = (other.top - self.bottom).max(self.top - other.bottom).max(0.0);
        Point::new(across.into(), down.into()).length()
    }
}
