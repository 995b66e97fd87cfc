//! A colour with its opacity.

/// `0xAABBGGRR`: a GML colour, with alpha on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub u32);

impl Color {
    pub const WHITE: Self = Self(0xffff_ffff);
    pub const BLACK: Self = Self(0xff00_0000);
    pub const TRANSPARENT: Self = Self(0);

    pub fn from_rgba(rgba: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(rgba))
    }

    /// White, with an opacity from 0 to 1.
    pub fn faded(opacity: f32) -> Self {
        Self::from_rgba([u8::MAX, u8::MAX, u8::MAX, (opacity * 255.0).round() as u8])
    }

    pub fn to_rgba(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// The colour as GML has it, without alpha.
    pub fn bgr(self) -> u32 {
        self.0 & 0x00ff_ffff
    }

    /// From 0 to 1.
    pub fn alpha(self) -> f32 {
        (self.0 >> 24) as f32 / 255.0
    }
}
