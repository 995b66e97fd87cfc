//! Where an editor shows an object or a picture, and how a sprite is placed to match.

use gimlet_project::{Color, Placement, Sprite};

#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub position: [f32; 2],
    /// The point of the sprite's box that lies at `position`, from 0 to 1. Without one, the origin lies there.
    pub pivot: Option<[f32; 2]>,
    pub stretched_to: Option<[f32; 2]>,
    /// Across and down.
    pub flipped: [bool; 2],
    /// Degrees, anticlockwise about `position`.
    pub angle: f32,
    pub color: Color,
}

impl Pose {
    /// With the top-left corner of its box at a point.
    pub fn at(position: [f32; 2]) -> Self {
        Self {
            position,
            pivot: Some([0.0; 2]),
            stretched_to: None,
            flipped: [false; 2],
            angle: 0.0,
            color: Color::WHITE,
        }
    }

    /// Moves and scales a sprite to where the editor showed its box, on a layer with this tint.
    pub fn place(&self, sprite: Option<&Sprite>, tint: Color) -> Placement {
        let mut placement =
            Placement { angle: self.angle, color: blend(self.color, tint), ..Placement::at(self.position) };
        let Some((sprite, pivot)) = sprite.zip(self.pivot) else { return placement };
        let [across, down] = [0, 1].map(|axis| {
            let (side, origin) = (sprite.size[axis].max(1) as f32, sprite.origin[axis] as f32);
            let scale = self.stretched_to.map_or(1.0, |size| size[axis] / side);
            placement.scale[axis] = if self.flipped[axis] { -scale } else { scale };
            (if self.flipped[axis] { side - origin } else { origin } - pivot[axis] * side) * scale
        });
        // In f64, so that rotating by a right angle adds no rounding error to whole-pixel positions.
        let (sine, cosine) = libm::sincos(f64::from(self.angle).to_radians());
        let [sine, cosine] = [sine, cosine].map(|ratio| ratio as f32);
        placement.position[0] += across * cosine + down * sine;
        placement.position[1] += down * cosine - across * sine;
        placement
    }
}

/// Multiplies two colours, and their opacities.
pub(super) fn blend(one: Color, other: Color) -> Color {
    let (one, other) = (one.to_rgba(), other.to_rgba());
    Color::from_rgba(std::array::from_fn(|part| (u16::from(one[part]) * u16::from(other[part]) / 255) as u8))
}
