//! Sizes, rectangles and the placing of a picture in the plane. The y axis points down.

pub use gimlet_collision::Rect;

/// An x and a y.
pub type Point = [f32; 2];

/// A width and a height in whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub fn pixels(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether each side is a whole number of times the other's.
    pub fn is_multiple_of(self, other: Size) -> bool {
        self.width.is_multiple_of(other.width) && self.height.is_multiple_of(other.height)
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// This size, shrunk in proportion if no texture could be so large.
    pub(crate) fn within_limit(self, largest_side: u32) -> Size {
        let side = |length: u32| length.clamp(1, largest_side);
        self.letterboxed(Size::new(side(self.width), side(self.height))).size
    }

    /// The largest area of this shape that fits in the middle of `frame`.
    pub fn letterboxed(self, frame: Size) -> Area {
        let ratio = |outer: u32, inner: u32| f64::from(outer) / f64::from(inner.max(1));
        let scale = ratio(frame.width, self.width).min(ratio(frame.height, self.height));
        let scaled = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
        let size = Size::new(scaled(self.width), scaled(self.height));
        let margin = |outer: u32, inner: u32| (outer.saturating_sub(inner) / 2) as i32;
        Area::new(margin(frame.width, size.width), margin(frame.height, size.height), size)
    }
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub size: Size,
}

impl Area {
    pub const fn new(x: i32, y: i32, size: Size) -> Self {
        Self { x, y, size }
    }

    /// A rectangle with each edge at the nearest whole pixel.
    pub fn rounded(rect: Rect) -> Self {
        let (x, y) = (rect.left.round(), rect.top.round());
        Self::new(x as i32, y as i32, Size::new((rect.right.round() - x) as u32, (rect.bottom.round() - y) as u32))
    }

    /// What the two have in common, which may be empty.
    pub fn intersection(self, other: Area) -> Area {
        let shared = |a: i32, a_length: u32, b: i32, b_length: u32| {
            let start = a.max(b);
            let end = (i64::from(a) + i64::from(a_length)).min(i64::from(b) + i64::from(b_length));
            (start, (end - i64::from(start)).max(0) as u32)
        };
        let (x, width) = shared(self.x, self.size.width, other.x, other.size.width);
        let (y, height) = shared(self.y, self.size.height, other.y, other.size.height);
        Area::new(x, y, Size::new(width, height))
    }

    pub fn moved(self, dx: i32, dy: i32) -> Area {
        Area::new(self.x.saturating_add(dx), self.y.saturating_add(dy), self.size)
    }
}

impl From<Size> for Area {
    fn from(size: Size) -> Self {
        Area::new(0, 0, size)
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Rect::sized(area.x as f32, area.y as f32, area.size.width as f32, area.size.height as f32)
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Area::from(size).into()
    }
}

/// Where something is drawn: scaled about its origin, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub x: f32,
    pub y: f32,
    pub xscale: f32,
    pub yscale: f32,
    /// Degrees, anticlockwise on the screen.
    pub angle: f32,
}

impl Placement {
    pub const fn at(x: f32, y: f32) -> Self {
        Self { x, y, xscale: 1.0, yscale: 1.0, angle: 0.0 }
    }

    pub const fn scaled(self, xscale: f32, yscale: f32) -> Self {
        Self { xscale, yscale, ..self }
    }

    pub const fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    #[inline]
    pub(crate) fn transform(self) -> Transform {
        let (sin, cos) = sin_cos_degrees(self.angle);
        Transform {
            across: [cos * self.xscale, -sin * self.xscale],
            down: [sin * self.yscale, cos * self.yscale],
            origin: [self.x, self.y],
        }
    }
}

/// A [`Placement`] with its trigonometry done.
#[derive(Clone, Copy)]
pub(crate) struct Transform {
    across: Point,
    down: Point,
    origin: Point,
}

impl Transform {
    #[inline]
    pub fn corners(&self, rect: Rect) -> [Point; 4] {
        let Self { across, down, origin } = self;
        rect.corners().map(|[x, y]| [origin[0] + across[0] * x + down[0] * y, origin[1] + across[1] * x + down[1] * y])
    }
}

/// In double precision, so that quarter turns keep pixels on the grid.
#[inline]
pub(crate) fn sin_cos_degrees(angle: f32) -> (f32, f32) {
    if angle == 0.0 {
        return (0.0, 1.0);
    }
    let (sin, cos) = f64::from(angle).to_radians().sin_cos();
    (sin as f32, cos as f32)
}
