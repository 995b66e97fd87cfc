//! A colour with its opacity, as the vertices carry it.

use bytemuck::{Pod, Zeroable};

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Colour = Colour([255; 4]);
    pub const BLACK: Colour = Colour([0, 0, 0, 255]);
    pub const CLEAR: Colour = Colour([0; 4]);

    /// From a GML colour (red in the lowest byte) and an alpha, which is clamped between 0 and 1.
    #[inline]
    pub fn new(gml_colour: u32, alpha: f32) -> Self {
        let [red, green, blue, _] = gml_colour.to_le_bytes();
        Colour([red, green, blue, (alpha * 255.0) as u8])
    }

    /// An opaque colour from a hue, a saturation and a value, each from 0 to 255.
    pub fn from_hsv(hue: f64, saturation: f64, value: f64) -> Self {
        let (sixths, saturation) = (hue * 6.0 / 255.0, (saturation / 255.0).clamp(0.0, 1.0));
        let [red, green, blue] = [5.0, 3.0, 1.0].map(|phase: f64| {
            let turn = (phase + sixths).rem_euclid(6.0);
            (value.min(255.0) * (1.0 - saturation * turn.min(4.0 - turn).clamp(0.0, 1.0))).round() as u8
        });
        Colour([red, green, blue, 255])
    }

    pub fn with_alpha(self, alpha: f32) -> Self {
        Self::new(self.to_gml(), alpha)
    }

    /// The GML colour, without the alpha.
    pub fn to_gml(self) -> u32 {
        u32::from_le_bytes(self.0) & 0x00ff_ffff
    }

    /// Each channel between 0 and 1.
    pub fn to_floats(self) -> [f32; 4] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }

    /// Each channel multiplied by the other's.
    pub(crate) fn times(self, other: Colour) -> Colour {
        Colour(std::array::from_fn(|at| (u16::from(self.0[at]) * u16::from(other.0[at]) / 255) as u8))
    }

    /// The colour that lies `amount` of the way to `other`.
    pub fn mix(self, other: Colour, amount: f32) -> Colour {
        Colour(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * amount).round() as u8
        }))
    }
}

/// A colour for each corner of a rectangle, clockwise from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint(pub [Colour; 4]);

impl Tint {
    /// With each corner's number in the lowest bit of red, and twice that of blue.
    pub(crate) fn with_corners_marked(mut self) -> Tint {
        for (corner, Colour([red, _, blue, _])) in (0..).zip(&mut self.0) {
            (*red, *blue) = (*red & !1 | corner & 1, *blue & !1 | corner >> 1);
        }
        self
    }

    /// The tint of the upright strip between two fractions of the way across.
    pub(crate) fn strip(self, from: f32, to: f32) -> Tint {
        let [top_left, top_right, bottom_right, bottom_left] = self.0;
        if top_left == top_right && bottom_left == bottom_right {
            return self;
        }
        let (top, bottom) = (|at| top_left.mix(top_right, at), |at| bottom_left.mix(bottom_right, at));
        Tint([top(from), top(to), bottom(to), bottom(from)])
    }
}

impl From<Colour> for Tint {
    #[inline]
    fn from(colour: Colour) -> Self {
        Tint([colour; 4])
    }
}
