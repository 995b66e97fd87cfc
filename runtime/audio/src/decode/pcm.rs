//! Uncompressed samples, as WAV files and buffers hold them.

use std::num::NonZeroU8;
use std::sync::Arc;

use super::{Decoder, Frame, to_stereo};

const FRAMES_PER_READ: usize = 512;

/// How one sample is stored. All are little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleFormat {
    U8,
    S16,
    S24,
    S32,
    F32,
    F64,
}

impl SampleFormat {
    fn size(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::S16 => 2,
            Self::S24 => 3,
            Self::S32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    fn read(self, bytes: &[u8]) -> f32 {
        let whole = |bytes| i32::from_le_bytes(bytes) as f32 / -(i32::MIN as f32);
        let sample = match (self, bytes) {
            (Self::U8, &[a]) => whole([0, 0, 0, a ^ 0x80]),
            (Self::S16, &[a, b]) => whole([0, 0, a, b]),
            (Self::S24, &[a, b, c]) => whole([0, a, b, c]),
            (Self::S32, &[a, b, c, d]) => whole([a, b, c, d]),
            (Self::F32, &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]),
            _ => bytes.try_into().map_or(0.0, f64::from_le_bytes) as f32,
        };
        if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
    }
}

/// Interleaved samples.
#[derive(Clone)]
pub struct Pcm {
    pub bytes: Arc<[u8]>,
    pub format: SampleFormat,
    pub channels: NonZeroU8,
}

impl Pcm {
    pub(super) fn from_frames(frames: &[Frame]) -> Self {
        const STEREO: NonZeroU8 = NonZeroU8::new(2).unwrap();
        let bytes = frames.as_flattened().iter().flat_map(|sample| ((sample * 32768.0) as i16).to_le_bytes());
        Self { bytes: bytes.collect(), format: SampleFormat::S16, channels: STEREO }
    }

    pub(super) fn frames(&self) -> u64 {
        (self.bytes.len() / self.frame_size()) as u64
    }

    fn frame_size(&self) -> usize {
        self.format.size() * usize::from(self.channels.get())
    }
}

pub(super) struct PcmDecoder {
    pcm: Pcm,
    next_frame: usize,
}

impl PcmDecoder {
    pub fn new(pcm: Pcm) -> Self {
        Self { pcm, next_frame: 0 }
    }
}

impl Decoder for PcmDecoder {
    fn read(&mut self, frames: &mut Vec<Frame>) {
        let format = self.pcm.format;
        let next = self.pcm.bytes.chunks_exact(self.pcm.frame_size()).skip(self.next_frame).take(FRAMES_PER_READ);
        self.next_frame += next.len();
        frames.extend(next.map(|frame| to_stereo(frame.chunks_exact(format.size()).map(|bytes| format.read(bytes)))));
    }

    fn seek(&mut self, frame: u64) {
        self.next_frame = frame.min(self.pcm.frames()) as usize;
    }
}
