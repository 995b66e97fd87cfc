//! Placing and tinting a whole group of pictures at once.

use gimlet_collision::Point;
use gimlet_graphics::{Colour, Graphics, Matrix};
use gimlet_project::{Color, Placement};
use glam::{Affine2, Vec2};

/// Where something is and how it looks: scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    pub scale: Vec2,
    /// Degrees, anticlockwise.
    pub angle: f32,
    pub shade: Shade,
}

impl Pose {
    pub const NEUTRAL: Self = Self { position: Vec2::ZERO, scale: Vec2::ONE, angle: 0.0, shade: Shade::NONE };

    pub fn transform(&self) -> Affine2 {
        let across = heading(self.angle);
        Affine2::from_cols(across * self.scale.x, across.perp() * self.scale.y, self.position)
    }
}

impl From<Placement> for Pose {
    fn from(Placement { position, scale, angle, color }: Placement) -> Self {
        Self { position: position.into(), scale: scale.into(), angle, shade: color.into() }
    }
}

/// A GML colour and an alpha that others are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shade {
    pub blend: u32,
    pub alpha: f32,
}

impl Shade {
    pub const NONE: Self = Self { blend: 0x00ff_ffff, alpha: 1.0 };

    #[inline]
    pub fn times(self, other: Self) -> Self {
        let channel = |shift: u32| ((self.blend >> shift & 255) * (other.blend >> shift & 255) / 255) << shift;
        Self { blend: channel(0) | channel(8) | channel(16), alpha: self.alpha * other.alpha }
    }

    #[inline]
    pub fn colour(self) -> Colour {
        Colour::new(self.blend, self.alpha)
    }
}

impl From<Color> for Shade {
    fn from(color: Color) -> Self {
        Self { blend: color.bgr(), alpha: color.alpha() }
    }
}

/// Draws with a transform applied before the world matrix.
pub fn transformed<R>(graphics: &mut Graphics, transform: Affine2, draw: impl FnOnce(&mut Graphics) -> R) -> R {
    let [a, b, c, d, x, y] = transform.to_cols_array();
    let world = &mut graphics.canvas.state_mut().matrices.world;
    let outer = *world;
    *world = Matrix([a, b, 0., 0., c, d, 0., 0., 0., 0., 1., 0., x, y, 0., 1.]).then(&outer);
    let result = draw(graphics);
    graphics.canvas.state_mut().matrices.world = outer;
    result
}

/// The vector of length 1 in a direction, where 90 is up. It also turns other vectors by that much.
#[inline]
pub(crate) fn heading(degrees: f32) -> Vec2 {
    let Point { x, y } = Point::heading(degrees.into());
    Vec2::new(x as f32, y as f32)
}
