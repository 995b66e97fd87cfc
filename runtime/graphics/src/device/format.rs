//! How a texture's pixels are laid out in memory.

use half::f16;

super::numbered! {
    /// Channels are in the order red, green, blue, alpha, and little-endian.
    TextureFormat {
        Rgba8 = 6,
        R16Float = 9,
        R32Float = 10,
        /// One 16-bit word, with red in the top four bits.
        Rgba4 = 11,
        R8 = 12,
        Rg8 = 13,
        Rgba16Float = 14,
        Rgba32Float = 15,
    }
}

impl TextureFormat {
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::R8 => 1,
            Self::R16Float | Self::Rgba4 | Self::Rg8 => 2,
            Self::Rgba8 | Self::R32Float => 4,
            Self::Rgba16Float => 8,
            Self::Rgba32Float => 16,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::R16Float | Self::R32Float | Self::Rgba16Float | Self::Rgba32Float)
    }

    /// The channels of one pixel, with 1 for full. A missing colour is 0 and a missing alpha is 1.
    pub fn decode(self, pixel: &[u8]) -> [f32; 4] {
        let words = pixel.as_chunks().0.iter().map(|word| u16::from_le_bytes(*word));
        match self {
            Self::Rgba8 | Self::R8 | Self::Rg8 => channels(pixel.iter().map(|byte| f32::from(*byte) / 255.0)),
            Self::Rgba4 => channels(words.flat_map(|word| [12, 8, 4, 0].map(|at| f32::from(word >> at & 15) / 15.0))),
            Self::R16Float | Self::Rgba16Float => channels(words.map(|word| f16::from_bits(word).to_f32())),
            Self::R32Float | Self::Rgba32Float => {
                channels(pixel.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)))
            }
        }
    }

    /// The same pixels in [`TextureFormat::Rgba8`].
    pub fn to_rgba8(self, pixels: Vec<u8>) -> Vec<u8> {
        if self == Self::Rgba8 {
            return pixels;
        }
        let channels = pixels.chunks_exact(self.bytes_per_pixel()).flat_map(|pixel| self.decode(pixel));
        channels.map(|channel| (channel * 255.0).round() as u8).collect()
    }
}

fn channels(mut present: impl Iterator<Item = f32>) -> [f32; 4] {
    [0.0, 0.0, 0.0, 1.0].map(|missing| present.next().unwrap_or(missing))
}
